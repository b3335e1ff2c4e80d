#include "passes/plan/profile/sample.h"

#include <math.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/affine.h"

enum {
    GUESSED_ARGUMENT = 2048,
    TYPICAL_LOCAL_ID = 3, // in the second group, so that no border is near
    REACH = 8,            // how far off the neighbours are, so that `id / 2` has a step
    MAX_DEPTH = 24,       // of variables and opaque expressions
    MAX_WRITES = 16,      // that are looked at for one variable
    LOOP_DIRECTIONS = ((1 << SAMPLED_LOOPS) - 1) << GROUP_DIMENSIONS,
};

static Sample constant(double value) {
    Sample sample = {.here = value};
    for (int d = 0; d < DIRECTIONS; d++)
        sample.there[d] = value;
    return sample;
}

static Sample irregular_in(unsigned directions) {
    Sample sample = constant(1);
    sample.irregular = directions;
    sample.is_guessed = true;
    return sample;
}

double sample_step(const Sample *sample, int direction) {
    return (sample->there[direction] - sample->here) / (direction < GROUP_DIMENSIONS ? REACH : 1);
}

unsigned sample_variation(const Sample *sample) {
    unsigned directions = sample->irregular;
    for (int d = 0; d < DIRECTIONS; d++)
        directions |= sample->there[d] != sample->here ? 1U << d : 0;
    return directions;
}

// ---- Arithmetic ----

// OP_LESS_EQUAL and its kin compare; these two stand for the built-ins.
static const Operator MINIMUM = OP_NEGATE, MAXIMUM = OP_PLUS;

static int64_t bits_of(double value) {
    return fabs(value) < 0x1p62 ? (int64_t)value : 0;
}

static double compare(Operator op, double left, double right) {
    switch (op) {
    case OP_LESS:
        return left < right;
    case OP_GREATER:
        return left > right;
    case OP_LESS_EQUAL:
        return left <= right;
    case OP_GREATER_EQUAL:
        return left >= right;
    case OP_EQUAL:
        return left == right;
    case OP_NOT_EQUAL:
        return left != right;
    case OP_AND:
        return left != 0 && right != 0;
    case OP_OR:
        return left != 0 || right != 0;
    default:
        return op == MINIMUM ? fmin(left, right) : op == MAXIMUM ? fmax(left, right) : right;
    }
}

static double compute(Operator op, double left, double right) {
    switch (op) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return fmax(fmin(left * right, 0x1p62), -0x1p62);
    case OP_DIVIDE:
        return right != 0 ? trunc(left / right) : 0;
    case OP_REMAINDER:
        return right != 0 ? fmod(left, right) : 0;
    case OP_SHIFT_LEFT:
        return (double)bits_of(ldexp(left, (int)(bits_of(right) & 31)));
    case OP_SHIFT_RIGHT:
        return floor(ldexp(left, -(int)(bits_of(right) & 31)));
    case OP_BIT_AND:
        return (double)(bits_of(left) & bits_of(right));
    case OP_BIT_OR:
        return (double)(bits_of(left) | bits_of(right));
    case OP_BIT_XOR:
        return (double)(bits_of(left) ^ bits_of(right));
    default:
        return compare(op, left, right);
    }
}

static Sample combine(Operator op, Sample left, Sample right) {
    left.here = compute(op, left.here, right.here);
    for (int d = 0; d < DIRECTIONS; d++)
        left.there[d] = compute(op, left.there[d], right.there[d]);
    left.irregular |= right.irregular;
    left.bent |= right.bent;
    left.is_guessed |= right.is_guessed;
    left.root = left.root ? left.root : right.root;
    return left;
}

Sample sample_add(Sample left, Sample right, double scale) {
    return combine(OP_ADD, left, combine(OP_MULTIPLY, right, constant(scale)));
}

// ---- Atoms ----

static Sample sample_query(const Sampler *sampler, Query query) {
    const int d = query.dimension < 0 ? 0 : query.dimension;
    const double group = (double)sampler->group[d], global = (double)sampler->global[d];
    const double group_id = global > group, local_id = fmin(TYPICAL_LOCAL_ID, group - 1);
    const double values[QUERY_LOCAL_LINEAR_ID + 1] = {
        [QUERY_GLOBAL_ID] = group_id * group + local_id,
        [QUERY_LOCAL_ID] = local_id,
        [QUERY_GROUP_ID] = group_id,
        [QUERY_GLOBAL_SIZE] = global,
        [QUERY_LOCAL_SIZE] = group,
        [QUERY_NUM_GROUPS] = ceil(global / group),
        [QUERY_ENQUEUED_LOCAL_SIZE] = group,
    };
    Sample sample = constant(values[query.kind]);
    sample.there[d] += query_is_id(query.kind) ? REACH : 0;
    return sample;
}

static Sample *remember(Sampler *sampler, const void *key, Sample sample) {
    Sample *kept = NEW(sampler->cx, Sample);
    *kept = sample;
    map_put(sampler->cx, &sampler->known, key, kept);
    return kept;
}

// A variable that branches or loops change is taken to keep its first value, as a clamped
// coordinate mostly does, unless data flow into it.
static Sample sample_variable(Sampler *sampler, const Symbol *symbol) {
    Sample *sample = remember(sampler, symbol, constant(0));
    const Node *first = node_is(symbol->declaration, NODE_VARIABLE)
                            ? symbol->declaration->children[VARIABLE_INITIALIZER]
                            : NULL;
    if (symbol->kind == SYMBOL_PARAMETER || symbol->kind == SYMBOL_UNKNOWN) {
        const ArgumentHint given = hint_argument(sampler->hint, symbol->name->text);
        *sample = constant(given.has_value ? (double)given.value : GUESSED_ARGUMENT);
        sample->is_guessed = !given.has_value;
        sample->root = type_is_address(symbol->type) ? symbol : NULL;
    } else if (first) {
        *sample = sample_of(sampler, first);
    }
    bool has_value = first || symbol->kind == SYMBOL_PARAMETER;
    for (size_t i = 0, writes = 0; i < symbol->uses.count && writes < MAX_WRITES; i++) {
        const Node *write = node_user(symbol->uses.items[i]);
        if (!node_is(write, NODE_ASSIGN) || !(effects_use(symbol->uses.items[i]) & USE_WRITE))
            continue;
        const Sample value = sample_of(sampler, write->children[RIGHT]);
        if (has_value)
            sample->irregular |= value.irregular;
        else
            *sample = value;
        has_value = true;
        writes++;
    }
    return *sample;
}

static Sample sample_choice(Sampler *sampler, const Node *node) {
    const Sample test = sample_of(sampler, node->children[IF_CONDITION]);
    const Node *arm = node->children[test.here != 0 ? IF_THEN : IF_ELSE];
    Sample sample = arm ? sample_of(sampler, arm) : test;
    sample.irregular |= test.irregular;
    return sample;
}

static bool sample_call(Sampler *sampler, const Node *call, Sample *result) {
    const bool clamps = call_is(call, "clamp");
    const bool multiplies = call_is(call, "mul24") || call_is(call, "mad24");
    if (!clamps && !multiplies && !call_is(call, "min") && !call_is(call, "max"))
        return false;
    const Operator first = multiplies ? OP_MULTIPLY : call_is(call, "min") ? MINIMUM : MAXIMUM;
    *result = sample_of(sampler, call->children[1]);
    for (uint32_t i = 2; i < call->count; i++)
        *result = combine(i == 2   ? first
                          : clamps ? MINIMUM
                                   : OP_ADD,
                          *result, sample_of(sampler, call->children[i]));
    return true;
}

static Sample sample_opaque(Sampler *sampler, const Node *node) {
    Sample sample;
    const bool is_integer = node->type && type_is_integer(node->type);
    if (node->kind == NODE_CONDITIONAL)
        return sample_choice(sampler, node);
    if (is_integer && node->kind == NODE_BINARY && node->children[LEFT]->type &&
        type_is_integer(node->children[LEFT]->type))
        return combine(node->op, sample_of(sampler, node->children[LEFT]),
                       sample_of(sampler, node->children[RIGHT]));
    if (is_integer && node_is_unary(node, OP_NOT))
        return combine(OP_EQUAL, sample_of(sampler, node->children[OPERAND]), constant(0));
    if (node->kind == NODE_CAST || node->kind == NODE_POSTFIX)
        return sample_of(sampler, node->children[node->count - 1]);
    if (is_integer && sample_call(sampler, node, &sample))
        return sample;
    unsigned directions = 0;
    FOR_EACH_CHILD (child, node) {
        if (node->kind == NODE_CALL && child == node->children[0])
            continue;
        sample = sample_of(sampler, child);
        directions |= sample_variation(&sample);
    }
    return irregular_in(directions);
}

static Sample sample_leaf(Sampler *sampler, const Symbol *symbol, const Node *node) {
    const Sample *known = map_get(&sampler->known, symbol ? (const void *)symbol : node);
    if (known)
        return *known;
    if (sampler->depth >= MAX_DEPTH)
        return irregular_in(ALL_DIMENSIONS | LOOP_DIRECTIONS);
    sampler->depth++;
    const Sample sample = symbol ? sample_variable(sampler, symbol)
                                 : *remember(sampler, node, sample_opaque(sampler, node));
    sampler->depth--;
    return sample;
}

static Sample sample_atom(Sampler *sampler, const Atom *atom) {
    if (atom->kind == ATOM_QUERY)
        return sample_query(sampler, atom->query);
    if (atom->kind == ATOM_BASE) {
        const Sample *passed = sampler->in_helper ? map_get(&sampler->known, atom->symbol) : NULL;
        return passed ? *passed : (Sample){.root = atom->symbol};
    }
    const Symbol *symbol =
        atom->kind == ATOM_VARIABLE ? atom->symbol : expression_symbol(atom->node);
    Sample sample = sample_leaf(sampler, symbol, symbol ? NULL : node_strip(atom->node));
    if (!symbol || !(effects_is_fixed(symbol) || map_has(&sampler->counters, symbol)))
        sample.bent |= sample_variation(&sample);
    return sample;
}

// ---- Expressions ----

static Sample evaluate(Sampler *sampler, Polynomial polynomial) {
    Sample sum = constant((double)polynomial.constant);
    for (size_t i = 0; i < polynomial.count; i++) {
        const Term *term = &polynomial.terms[i];
        Sample product = sample_atom(sampler, term->atoms[0]);
        for (int k = 1; k < term->degree; k++)
            product = combine(OP_MULTIPLY, product, sample_atom(sampler, term->atoms[k]));
        sum = sample_add(sum, product, (double)term->factor);
    }
    return sum;
}

Sample sample_of(Sampler *sampler, const Node *expression) {
    const Type *type = node_is_expression(expression) ? expression->type : NULL;
    const Polynomial value = type && (type_is_integer(type) || type_is_address(type))
                                 ? affine_of(sampler->cx, expression).value
                                 : (Polynomial){0};
    if (value.is_valid)
        return evaluate(sampler, value);
    return sample_leaf(sampler, expression_symbol(expression), node_strip(expression));
}

Sample sample_address(Sampler *sampler, const Node *lvalue) {
    const Polynomial address = affine_address(sampler->cx, lvalue).value;
    return address.is_valid ? evaluate(sampler, address) : sample_leaf(sampler, NULL, lvalue);
}

double sample_enter_loop(Sampler *sampler, const CountedLoop *counted, int depth) {
    const Induction *counter = &counted->counter;
    Sample sample = counter->start ? sample_of(sampler, counter->start) : constant(0);
    const double step = counter->step ? sample_of(sampler, counter->step).here : 1;
    const double stride = counter->stride ? (double)counter->stride
                                          : compute(counter->op, sample.here, step) - sample.here;
    if (depth < SAMPLED_LOOPS)
        sample.there[GROUP_DIMENSIONS + depth] += stride;
    remember(sampler, counter->variable, sample);
    map_add(sampler->cx, &sampler->counters, counter->variable);
    return stride;
}
