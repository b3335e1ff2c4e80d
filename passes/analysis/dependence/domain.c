// A test counts if its variables still have the values that it saw, and if nothing in it may wrap.
// A side that may is taken whole, as an atom.
#include "passes/analysis/dependence/domain.h"

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "frontend/tree/build.h"
#include "frontend/tree/operator.h"
#include "passes/analysis/affine/reaching.h"
#include "passes/analysis/loop.h"

// These keep the time for one place constant, and the solver's questions small.
enum { MAX_LEVELS = 48, MAX_STATEMENTS_SEARCHED = 32, MAX_ATOMS = 20, MAX_FLAGS = 16 };

static const Polynomial INVALID = {0};

// ---- Values ----

// Whether what was read at `from` has the same value at the place.
static bool is_steady(const Domain *domain, Polynomial value, const Node *from) {
    Context *cx = domain->reading.cx;
    const Atoms atoms = polynomial_atoms(cx, value);
    FOR_EACH (atom, &atoms) {
        if (atom->is_stable || atom->kind == ATOM_IMPURE)
            continue;
        FOR_EACH_NODE (node, atom->node)
            if (symbol_is_private(node->symbol) &&
                !reaching_is_same(cx, node->symbol, from, domain->place))
                return false;
    }
    return value.is_valid;
}

// The value, as `type`, of an expression whose variables are as they are at `from`. Not valid if it
// may have changed since.
static Polynomial read_value(Domain *domain, const Node *expression, const Type *type,
                             const Node *from) {
    Context *cx = domain->reading.cx;
    if (!type_is_integer(expression->type) || !type_is_integer(type) || type->is_enum ||
        domain->atoms.count >= MAX_ATOMS)
        return INVALID;
    Affine read = affine_read(&domain->reading, expression, type);
    bool is_exact = is_steady(domain, read.value, from);
    FOR_EACH (proviso, &read.provisos)
        is_exact = is_exact && is_steady(domain, proviso->value, from);
    if (!is_exact || domain_unproven(domain, &read.provisos).count > 0)
        read.value = polynomial_atom(cx, atom_of(build_conversion(cx, type, (Node *)expression)));
    if (!is_steady(domain, read.value, from))
        return INVALID;
    domain_admit(domain, read.value);
    return read.value;
}

Provisos domain_unproven(Domain *domain, const Provisos *provisos) {
    Context *cx = domain->reading.cx;
    Provisos unproven = {0};
    FOR_EACH (proviso, provisos) {
        Facts claims = {0};
        facts_add_range(cx, &claims, proviso->value, proviso->range);
        domain_admit(domain, proviso->value);
        if (claims.count != 2 || !facts_imply(cx, &domain->facts, claims.items[0]) ||
            !facts_imply(cx, &domain->facts, claims.items[1]))
            VECTOR_PUSH(cx, &unproven, *proviso);
    }
    return unproven;
}

// ---- Atoms ----

static QueryKind full_group_size(const Context *cx) {
    return options_groups_are_uniform(cx->options) ? QUERY_LOCAL_SIZE : QUERY_ENQUEUED_LOCAL_SIZE;
}

// The constant that reqd_work_group_size makes of a query; else not valid.
static Polynomial required_value(const Domain *domain, Query query) {
    int64_t size[GROUP_DIMENSIONS];
    return query.kind == full_group_size(domain->reading.cx) &&
                   group_is_fixed(node_enclosing(domain->place, NODE_FUNCTION), size)
               ? polynomial_constant(size[query.dimension])
               : INVALID;
}

static Polynomial query_value(Domain *domain, QueryKind kind, int dimension) {
    const Polynomial required = required_value(domain, (Query){kind, dimension});
    if (required.is_valid)
        return required;
    const Polynomial value = polynomial_atom(domain->reading.cx, atom_query(kind, dimension));
    domain_admit(domain, value);
    return value;
}

static void add_less(Domain *domain, Polynomial lesser, Polynomial greater) {
    Context *cx = domain->reading.cx;
    facts_add_order(cx, &domain->facts, polynomial_add(cx, lesser, polynomial_constant(1)),
                    greater);
}

void domain_relate_ids(Domain *domain, int dimension) {
    Context *cx = domain->reading.cx;
    const Polynomial items = query_value(domain, full_group_size(cx), dimension);
    const Polynomial local = query_value(domain, QUERY_LOCAL_ID, dimension);
    const Polynomial group = query_value(domain, QUERY_GROUP_ID, dimension);
    const Polynomial offset = query_value(domain, QUERY_GLOBAL_OFFSET, dimension);
    const Polynomial global = query_value(domain, QUERY_GLOBAL_ID, dimension);
    const Polynomial first = polynomial_add(cx, offset, polynomial_multiply(cx, group, items));
    facts_add_equality(cx, &domain->facts, global, polynomial_add(cx, first, local));
}

static void bound_query(Domain *domain, Polynomial value, Query query) {
    Context *cx = domain->reading.cx;
    facts_add_equality(cx, &domain->facts, value, required_value(domain, query));
    if (query.kind == QUERY_GLOBAL_ID) {
        const Polynomial offset = query_value(domain, QUERY_GLOBAL_OFFSET, query.dimension);
        const Polynomial size = query_value(domain, QUERY_GLOBAL_SIZE, query.dimension);
        facts_add_order(cx, &domain->facts, offset, value);
        add_less(domain, value, polynomial_add(cx, offset, size));
    } else if (query.kind == QUERY_LOCAL_ID) {
        add_less(domain, value, query_value(domain, QUERY_LOCAL_SIZE, query.dimension));
    } else if (query.kind == QUERY_GROUP_ID) {
        add_less(domain, value, query_value(domain, QUERY_NUM_GROUPS, query.dimension));
    }
}

// The operands of an opaque atom have not changed since it was read; those of an impure one may.
static Polynomial read_operand(Domain *domain, const Node *operation, uint32_t index) {
    const Node *from = atom_of(operation).kind == ATOM_IMPURE ? operation : domain->place;
    return read_value(domain, operation->children[index], operation->type, from);
}

static void bound_quotient(Domain *domain, Polynomial quotient, const Node *node) {
    Context *cx = domain->reading.cx;
    int64_t divisor;
    if (!constant_integer(node->children[RIGHT], &divisor) || divisor < 1 ||
        divisor > (node->op == OP_DIVIDE ? INT32_MAX : 30))
        return;
    divisor = node->op == OP_DIVIDE ? divisor : INT64_C(1) << divisor;
    const Polynomial dividend = read_operand(domain, node, LEFT);
    // Division rounds toward zero, and a shift downward.
    const bool rounds_down = node->op != OP_DIVIDE || facts_imply(cx, &domain->facts, dividend);
    facts_add_range(cx, &domain->facts,
                    polynomial_subtract(cx, dividend, polynomial_scale(cx, quotient, divisor)),
                    (Range){rounds_down ? 0 : 1 - divisor, divisor - 1});
}

static void bound_operation(Domain *domain, Polynomial value, const Node *node) {
    Context *cx = domain->reading.cx;
    if (call_is(node, "min") || call_is(node, "max")) {
        for (uint32_t i = 1; i <= 2; i++) {
            const Polynomial excess = polynomial_subtract(cx, value, read_operand(domain, node, i));
            facts_add(cx, &domain->facts,
                      polynomial_scale(cx, excess, call_is(node, "min") ? -1 : 1));
        }
    } else if (call_is(node, "clamp")) {
        const Polynomial least = read_operand(domain, node, 2),
                         most = read_operand(domain, node, 3);
        facts_add_order(cx, &domain->facts, value, most);
        facts_add_order(cx, &domain->facts, least, value);
    } else if (node_is_binary(node, OP_DIVIDE) || node_is_binary(node, OP_SHIFT_RIGHT)) {
        bound_quotient(domain, value, node);
    }
}

// The range of `id / 36` is no more use for a test than that of the id.
static Range loosened(Range range) {
    const int64_t large = 1 << 20;
    return (Range){range.least < -large && range.least > -FACT_LOOSE ? -FACT_LOOSE : range.least,
                   range.most > large && range.most < FACT_LOOSE ? FACT_LOOSE : range.most};
}

void domain_admit(Domain *domain, Polynomial value) {
    Context *cx = domain->reading.cx;
    const Atoms atoms = polynomial_atoms(cx, value);
    FOR_EACH (atom, &atoms) {
        bool is_known = false;
        FOR_EACH (known, &domain->atoms)
            is_known = is_known || atom_equal(known, atom);
        if (is_known)
            continue;
        VECTOR_PUSH(cx, &domain->atoms, *atom);
        const Polynomial alone = polynomial_atom(cx, *atom);
        if (atom->kind == ATOM_QUERY)
            bound_query(domain, alone, atom->query);
        facts_add_range(cx, &domain->facts, alone,
                        loosened(polynomial_range(cx, alone, domain->reading.ranges, NULL)));
        if (atom->kind == ATOM_OPAQUE || atom->kind == ATOM_IMPURE)
            bound_operation(domain, alone, atom->node);
    }
}

// ---- Tests ----

static void add_comparison(Domain *domain, const Node *test, Operator op, const Node *from) {
    Context *cx = domain->reading.cx;
    const Type *type = type_common(cx, test->children[LEFT]->type, test->children[RIGHT]->type);
    if (!type || op == OP_NOT_EQUAL)
        return;
    const Polynomial left = read_value(domain, test->children[LEFT], type, from);
    const Polynomial right = read_value(domain, test->children[RIGHT], type, from);
    if (op == OP_LESS)
        add_less(domain, left, right);
    if (op == OP_GREATER)
        add_less(domain, right, left);
    if (op == OP_LESS_EQUAL || op == OP_EQUAL)
        facts_add_order(cx, &domain->facts, left, right);
    if (op == OP_GREATER_EQUAL || op == OP_EQUAL)
        facts_add_order(cx, &domain->facts, right, left);
}

// The test came out as `holds`, with its variables as they are at `from`.
static void add_test(Domain *domain, const Node *test, bool holds, const Node *from) {
    test = node_strip(test);
    if (!type_is_integer(test->type))
        return;
    const Node *flag = effects_sole_value(expression_symbol(test));
    if (node_is_unary(test, OP_NOT)) {
        add_test(domain, test->children[OPERAND], !holds, from);
    } else if (node_is_binary(test, holds ? OP_AND : OP_OR)) {
        add_test(domain, test->children[LEFT], holds, from);
        add_test(domain, test->children[RIGHT], holds, from);
    } else if (expression_is_comparison(test)) {
        add_comparison(domain, test, holds ? test->op : operator_negate(test->op), from);
    } else if (flag && expression_is_truth(node_strip(flag)) && effects_is_pure(flag)) {
        if (domain->flags_followed++ < MAX_FLAGS)
            add_test(domain, flag, holds, flag);
    } else if (!holds) {
        facts_add_range(domain->reading.cx, &domain->facts,
                        read_value(domain, test, test->type, from), (Range){0, 0});
    }
}

static void add_branch(Domain *domain, const Node *test, bool holds, const Node *from) {
    if (test && effects_is_pure(test))
        add_test(domain, test, holds, from);
}

// `if (x >= width) return;` before the child.
static void add_exits(Domain *domain, const Node *block, const Node *child) {
    for (uint32_t i = 0; i < node_index(child) && i < MAX_STATEMENTS_SEARCHED; i++) {
        const Node *branch = block->children[i];
        const Node *last =
            branch->kind == NODE_IF ? statement_final(branch->children[IF_THEN]) : NULL;
        if (node_is(last, NODE_RETURN) || node_is(last, NODE_BREAK) || node_is(last, NODE_CONTINUE))
            add_branch(domain, branch->children[IF_CONDITION], false, branch);
    }
}

// ---- Loops ----

// What a trip adds to the counter; not valid unless that is always the same.
static Polynomial read_step(Domain *domain, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    if (counter->stride != 0)
        return polynomial_constant(counter->stride);
    if (counter->op != OP_ADD || !counter->step || !counted->is_step_invariant)
        return INVALID;
    const Polynomial step = read_value(domain, counter->step, counter->step->type, counted->body);
    return facts_imply(domain->reading.cx, &domain->facts, step) ? step : INVALID;
}

static bool may_wrap(Domain *domain, const CountedLoop *counted, Polynomial now, Polynomial step) {
    Context *cx = domain->reading.cx;
    const Induction *counter = &counted->counter;
    const Type *type = counter->variable->type;
    if (loop_counter_overflows(counter))
        return false;
    if (counted->loop->kind == NODE_DO)
        return true;
    if (counted->bound && type_equal(counted->compared, type) && counter->stride == 1 &&
        counted->comparison == OP_LESS)
        return false;
    Proviso next = {.value = polynomial_add(cx, now, step), .range = range_on_every_device(type)};
    return domain_unproven(domain, &(Provisos){&next, 1, 1}).count > 0;
}

static void add_counter(Domain *domain, const CountedLoop *counted) {
    Context *cx = domain->reading.cx;
    const Induction *induction = &counted->counter;
    const Type *type = induction->variable->type;
    const Atom variable = atom_of(induction->update->children[OPERAND]);
    const Polynomial now = polynomial_atom(cx, variable), step = read_step(domain, counted);
    if (!step.is_valid || !is_steady(domain, now, counted->body))
        return;
    domain_admit(domain, now);
    Counter counter = {counted->loop, variable, now, induction->stride, 0, now};
    const bool wraps = may_wrap(domain, counted, now, step);
    const int64_t direction = counter.stride < 0 ? -1 : 1;
    const Polynomial start =
        induction->start ? read_value(domain, induction->start, type, induction->start) : INVALID;
    const Polynomial progress =
        polynomial_scale(cx, polynomial_subtract(cx, now, start), direction);
    if (wraps) {
        const Range range = range_on_every_device(type);
        const Polynomial room =
            polynomial_subtract(cx, polynomial_constant(direction > 0 ? range.most : range.least),
                                polynomial_add(cx, now, step));
        counter.modulus = INT64_C(1) << (type_bits(type) < 32 ? type_bits(type) : 32);
        if (counted->loop->kind != NODE_DO)
            VECTOR_PUSH(cx, &domain->suppositions,
                        (Supposition){polynomial_scale(cx, room, direction), domain->facts.count,
                                      progress});
    } else {
        facts_add(cx, &domain->facts, progress);
    }
    if (!wraps && start.is_valid && counter.stride != 1 && counter.stride != -1) {
        const Polynomial trip = facts_unknown(cx);
        const Polynomial value = polynomial_add(cx, start, polynomial_multiply(cx, step, trip));
        facts_add(cx, &domain->facts, trip);
        facts_add_equality(cx, &domain->facts, now, value);
        if (counter.stride == 0)
            counter = (Counter){counted->loop, variable, trip, 1, 0, value};
    }
    if (counter.stride != 0)
        VECTOR_PUSH(cx, &domain->counters, counter);
}

// The start of a signed counter may show that the test does not wrap, and the test may show that
// an unsigned counter does not.
static void add_loop(Domain *domain, const Node *loop) {
    CountedLoop counted;
    const bool is_counted =
        !loop_analyze(domain->reading.cx, loop, &counted) && counted.place != UPDATE_IN_CONDITION;
    if (is_counted && loop_counter_overflows(&counted.counter))
        add_counter(domain, &counted);
    if (loop->kind != NODE_DO)
        add_branch(domain, loop_condition(loop), true, loop_body(loop));
    if (is_counted && !loop_counter_overflows(&counted.counter))
        add_counter(domain, &counted);
}

// What is learnt on the way down to `child`, through the innermost levels.
static void descend_to(Domain *domain, const Node *child, int levels) {
    const Node *parent = child->parent;
    if (!parent || parent->kind == NODE_FUNCTION || levels == 0)
        return;
    descend_to(domain, parent, levels - 1);
    // A case label leads past whatever lies between it and its switch.
    if (node_enclosing(parent, NODE_SWITCH) && (effects_of(parent) & EFFECT_CASE))
        return;
    if (node_is_choice(parent) && child != parent->children[0])
        add_branch(domain, parent->children[0], child == parent->children[1] && parent->op != OP_OR,
                   child);
    else if (node_is_loop(parent) && child == loop_body(parent))
        add_loop(domain, parent);
    else if (parent->kind == NODE_BLOCK)
        add_exits(domain, parent, child);
}

Domain domain_of(const Reading *reading, const Node *place) {
    Domain domain = {.reading = *reading, .place = place};
    if (!reaching_may_jump(reading->cx, place))
        descend_to(&domain, place, MAX_LEVELS);
    return domain;
}
