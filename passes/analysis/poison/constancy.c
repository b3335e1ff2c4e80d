// A variable counts as the worst of all that it is given, anywhere in its function.
#include "passes/analysis/poison/constancy.h"

#include <math.h>

#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/access.h"
#include "passes/analysis/loop.h"

enum {
    MAX_ROUNDS = 8, // over one function, until its variables are settled
    MAX_DEPTH = 3,  // of calls
    MAX_CALLS = 512,
};

// What all activations share.
typedef struct Shared {
    Map stored; // the kernel's buffers and arrays that may be given a constant
    bool is_any_stored;
    int calls;
} Shared;

struct Activation {
    Context *cx;
    Shared *shared;
    const Node *function;
    int depth;
    Map variables[CONSTANCY_UNTRACED + 1]; // those that are given such a value
    Map callees;                           // by CALL, for this round
    bool has_news, is_unsettled;
};

static Constancy worst(Constancy left, Constancy right) {
    return left > right ? left : right;
}

// For what may pick or pass on one of its constants, unseen.
static Constancy concealed(Constancy constancy) {
    return constancy == CONSTANCY_NEVER ? CONSTANCY_NEVER : CONSTANCY_UNTRACED;
}

static bool is_finite(Value number) {
    return !type_is_floating(number.type) || isfinite(number.real);
}

static bool is_number(const Node *value) {
    Value number;
    return loop_evaluate(value, &number) && is_finite(number);
}

// ---- Variables and memory ----

static Constancy of_variable(const Activation *activation, const Symbol *variable) {
    if (variable->is_escaped || activation->is_unsettled)
        return CONSTANCY_UNTRACED;
    Constancy constancy = CONSTANCY_UNTRACED;
    while (constancy != CONSTANCY_NEVER && !map_has(&activation->variables[constancy], variable))
        constancy--;
    return constancy;
}

// Which value a changed variable holds may be revealed too.
static void give(Activation *activation, const Symbol *variable, const Node *value,
                 Constancy constancy) {
    const bool is_float = type_is_floating(type_lane(variable->type));
    if (variable->is_changed && constancy != CONSTANCY_NEVER)
        constancy = is_float && value && is_number(value) ? CONSTANCY_CHOSEN : CONSTANCY_UNTRACED;
    activation->has_news |= map_add(activation->cx, &activation->variables[constancy], variable);
}

// In a helper, a root does not tell which buffer it is.
static const Symbol *buffer_of(const Activation *activation, const Access *access) {
    return symbol_is_entry_point(activation->function->symbol) ? access->address.root : NULL;
}

static Constancy of_load(const Activation *activation, const Access *access) {
    const Symbol *root = access->address.root, *buffer = buffer_of(activation, access);
    const Shared *shared = activation->shared;
    if (access->space == SPACE_CONSTANT)
        return root && root->kind == SYMBOL_PARAMETER ? concealed(of_variable(activation, root))
                                                      : CONSTANCY_UNTRACED;
    const bool is_shared =
        access->space == SPACE_LOCAL ||
        (access->space == SPACE_GLOBAL && !(root && root->kind == SYMBOL_VARIABLE));
    const bool is_stored =
        buffer ? map_has(&shared->stored, buffer) : map_count(&shared->stored) > 0;
    return is_shared && !is_stored && !shared->is_any_stored ? CONSTANCY_NEVER : CONSTANCY_UNTRACED;
}

static void store(Activation *activation, const Access *access, Constancy constancy) {
    Shared *shared = activation->shared;
    const Symbol *buffer = buffer_of(activation, access);
    if (constancy == CONSTANCY_NEVER || access->space == SPACE_PRIVATE)
        return;
    activation->has_news |=
        buffer ? map_add(activation->cx, &shared->stored, buffer) : !shared->is_any_stored;
    shared->is_any_stored |= !buffer;
}

// ---- Values ----

// As `n / 2` and `width * height`, but not `n & 0`, which a driver knows already.
static bool keeps_unknown(Context *cx, const Node *value) {
    const Polynomial sum = polynomial_of(cx, value, POLYNOMIAL_INDEX);
    const Atoms atoms = polynomial_atoms(cx, sum);
    FOR_EACH (atom, &atoms) {
        const Node *part = atom->kind == ATOM_OPAQUE && atom->node ? node_strip(atom->node) : NULL;
        int64_t divisor = 0;
        if (atom->kind != ATOM_VARIABLE &&
            !(part && node_is_binary(part, OP_DIVIDE) && expression_symbol(part->children[LEFT]) &&
              type_bits(part->children[LEFT]->type) >= 32 &&
              loop_evaluate_integer(part->children[RIGHT], &divisor) && divisor <= INT16_MAX))
            return false;
    }
    return sum.is_valid && sum.count > 0;
}

// Of an operation that may cancel its operands, or choose among them.
static Constancy of_any_operation(Activation *activation, const Node *value) {
    FOR_EACH_CHILD (operand, value)
        if (constancy_of(activation, operand) != CONSTANCY_UNTOUCHED)
            return CONSTANCY_UNTRACED;
    return keeps_unknown(activation->cx, value) ? CONSTANCY_UNTOUCHED : CONSTANCY_UNTRACED;
}

static const Node *without_cast(const Node *value) {
    value = node_strip(value);
    return value->kind == NODE_CAST ? node_strip(value->children[value->count - 1]) : value;
}

static bool is_bare_argument(const Activation *activation, const Node *value) {
    const Symbol *symbol = expression_symbol(without_cast(value));
    return symbol && symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(symbol) &&
           symbol_is_entry_point(activation->function->symbol);
}

static bool is_scale(const Node *value) {
    Value number;
    return loop_evaluate(value, &number) && value_is_true(number) && is_finite(number);
}

// No number cancels a float that is data, but a constant NaN would take its place.
static Constancy of_float_arithmetic(Activation *activation, const Node *value) {
    Constancy result = CONSTANCY_UNTOUCHED;
    bool has_data = false;
    int unknowns = 0;
    FOR_EACH_CHILD (operand, value) {
        const Constancy constancy = constancy_of(activation, operand);
        if (constancy == CONSTANCY_UNTRACED &&
            !type_is_integer(type_lane(without_cast(operand)->type)))
            return CONSTANCY_UNTRACED;
        has_data |= constancy == CONSTANCY_NEVER ||
                    (constancy == CONSTANCY_UNTOUCHED && is_bare_argument(activation, operand));
        unknowns += !is_scale(operand);
        result = worst(result, constancy);
    }
    return has_data                                     ? CONSTANCY_NEVER
           : result == CONSTANCY_CHOSEN && unknowns > 1 ? CONSTANCY_UNTRACED
                                                        : result;
}

static Constancy of_helper(Activation *caller, const Node *call) {
    Activation *callee = constancy_enter(caller, call);
    if (!callee)
        return CONSTANCY_UNTRACED;
    FOR_EACH_NODE (node, callee->function)
        if (node->kind == NODE_RETURN && node->children[OPERAND] &&
            constancy_of(callee, node->children[OPERAND]) != CONSTANCY_NEVER)
            return CONSTANCY_UNTRACED;
    return CONSTANCY_NEVER;
}

// Others may lose their data, as pow(x, 0) and fdim(x, x) do.
static bool keeps_data(const Node *call) {
    static const char *const names[] = {"clamp", "dot", "fma", "fmax", "fmin",
                                        "mad",   "max", "min", "mix"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (call_is(call, names[i]))
            return call->count < 4 || !node_equal(call->children[2], call->children[3]);
    return call->count == 2;
}

static Constancy of_math(Activation *activation, const Node *call) {
    if (!type_is_floating(type_lane(call->type)) || !keeps_data(call))
        return CONSTANCY_UNTRACED;
    Constancy least = CONSTANCY_UNTRACED, most = CONSTANCY_NEVER;
    for (uint32_t i = 1; i < call->count; i++) {
        const Constancy constancy = constancy_of(activation, call->children[i]);
        least = constancy < least ? constancy : least;
        most = worst(most, constancy);
    }
    return most <= CONSTANCY_UNTOUCHED ? concealed(least) : CONSTANCY_UNTRACED;
}

static Constancy of_call(Activation *activation, const Node *call) {
    const Builtin *builtin = call_builtin(call);
    if (!builtin)
        return call_definition(call) ? of_helper(activation, call) : CONSTANCY_NEVER;
    switch (builtin->family) {
    case BUILTIN_IMAGE_READ:
    case BUILTIN_IMAGE_QUERY:
    case BUILTIN_ATOMIC:
        return CONSTANCY_NEVER;
    case BUILTIN_WORK_ITEM:
        return query_of(call).kind == QUERY_GLOBAL_ID && query_of(call).dimension >= 0
                   ? CONSTANCY_NEVER
                   : CONSTANCY_UNTRACED;
    case BUILTIN_CONVERT:
        return constancy_of(activation, call->children[1]);
    case BUILTIN_MATH:
    case BUILTIN_GEOMETRIC:
        return of_math(activation, call);
    default:
        return CONSTANCY_UNTRACED;
    }
}

// Of a cast, a vector literal or a choice, which is one of its operands in each lane.
static Constancy of_selection(Activation *activation, const Node *value) {
    Constancy result = CONSTANCY_NEVER;
    for (uint32_t i = 1; i < value->count; i++) {
        const Node *operand = value->children[i] ? value->children[i] : value->children[0];
        const Constancy constancy = constancy_of(activation, operand);
        const bool is_chosen = value->kind == NODE_CONDITIONAL && constancy == CONSTANCY_UNTOUCHED;
        const bool is_float = type_is_floating(type_lane(value->type));
        result = worst(result, !is_chosen                       ? constancy
                               : is_float && is_number(operand) ? CONSTANCY_CHOSEN
                                                                : CONSTANCY_UNTRACED);
    }
    return result == CONSTANCY_CHOSEN && !type_is_floating(type_lane(value->type))
               ? CONSTANCY_UNTRACED
               : result;
}

Constancy constancy_of(Activation *activation, const Node *value) {
    if (!node_is_expression(value) || !value->type)
        return CONSTANCY_UNTRACED;
    value = node_strip(value);
    Value literal;
    if (loop_evaluate(value, &literal))
        return is_finite(literal) ? CONSTANCY_UNTOUCHED : CONSTANCY_UNTRACED;
    Access access;
    const Symbol *variable = effects_variable(value);
    if (symbol_is_private(variable)) {
        const Constancy whole = of_variable(activation, variable);
        return value->kind == NODE_NAME ? whole : concealed(whole);
    }
    if (access_of(activation->cx, value, &access))
        return of_load(activation, &access);
    switch (value->kind) {
    case NODE_CALL:
        return of_call(activation, value);
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_CONDITIONAL:
        return of_selection(activation, value);
    case NODE_MEMBER:
        return concealed(constancy_of(activation, value->children[OPERAND]));
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_ASSIGN:
        return type_is_floating(type_lane(value->type)) && value->op != OP_NONE &&
                       value->op != OP_COMMA
                   ? of_float_arithmetic(activation, value)
                   : of_any_operation(activation, value);
    default:
        return CONSTANCY_UNTRACED;
    }
}

// ---- Writes ----

static void note_assignment(Activation *activation, const Node *write) {
    const Node *target = node_strip(write->children[LEFT]);
    const Symbol *variable = effects_variable(target);
    const bool is_plain = write->kind == NODE_ASSIGN && write->op == OP_NONE;
    const Node *value = is_plain ? write->children[RIGHT] : write;
    const Constancy constancy = constancy_of(activation, value);
    Access access;
    if (symbol_is_private(variable))
        give(activation, variable,
             target->kind == NODE_NAME && variable->kind == SYMBOL_VARIABLE ? value : NULL,
             constancy);
    else if (access_of(activation->cx, target, &access))
        store(activation, &access, constancy);
}

static void note(Activation *activation, const Node *node) {
    Access access;
    if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol) &&
        node->children[VARIABLE_INITIALIZER]) {
        const Node *value = node->children[VARIABLE_INITIALIZER];
        give(activation, node->symbol, value, constancy_of(activation, value));
    } else if (expression_is_assignment(node)) {
        note_assignment(activation, node);
    } else if (call_definition(node)) {
        activation->shared->is_any_stored |= !constancy_enter(activation, node);
    } else if (node->kind == NODE_CALL && access_of(activation->cx, node, &access) &&
               access.writes) {
        store(activation, &access, constancy_of(activation, node->children[1]));
    }
}

static void settle(Activation *activation) {
    activation->has_news = true;
    for (int round = 0; activation->has_news && round < MAX_ROUNDS; round++) {
        activation->has_news = false;
        activation->callees = (Map){0};
        FOR_EACH_NODE (node, activation->function)
            note(activation, node);
    }
    activation->is_unsettled = activation->has_news;
}

// ---- Activations ----

// A host's floats and buffers stay unknown, but a helper's callers may pass any constant.
Activation *constancy_begin(Context *cx, const Node *function) {
    Activation *activation = NEW(cx, Activation);
    *activation = (Activation){cx, NEW(cx, Shared), .function = function};
    FOR_EACH_CHILD (parameter, function_declarator(function)) {
        const Symbol *symbol = parameter->kind == NODE_PARAMETER ? parameter->symbol : NULL;
        if (!symbol)
            continue;
        if (!symbol_is_entry_point(function->symbol))
            give(activation, symbol, NULL, CONSTANCY_UNTRACED);
        else if (type_is_integer(symbol->type))
            give(activation, symbol, NULL, CONSTANCY_UNTOUCHED);
    }
    settle(activation);
    return activation;
}

static size_t count_stored(const Shared *shared) {
    return map_count(&shared->stored) + shared->is_any_stored;
}

static Constancy as_passed(Activation *caller, const Node *argument, const Symbol *parameter) {
    if (type_is_address(parameter->type)) {
        const Symbol *root = address_of_pointer(caller->cx, argument).root;
        return root && root->kind == SYMBOL_PARAMETER ? of_variable(caller, root)
                                                      : CONSTANCY_UNTRACED;
    }
    const Constancy constancy = constancy_of(caller, argument);
    return constancy == CONSTANCY_CHOSEN ? CONSTANCY_UNTRACED : constancy;
}

Activation *constancy_enter(Activation *caller, const Node *call) {
    if (map_has(&caller->callees, call) || caller->depth == MAX_DEPTH ||
        ++caller->shared->calls > MAX_CALLS)
        return map_get(&caller->callees, call);
    Activation *callee = NEW(caller->cx, Activation);
    *callee =
        (Activation){caller->cx, caller->shared, call_definition(call), .depth = caller->depth + 1};
    const Node *declarator = function_declarator(callee->function);
    for (uint32_t i = 1; i < call->count && i < declarator->count; i++) {
        const Symbol *parameter = declarator->children[i]->symbol;
        if (parameter)
            give(callee, parameter, NULL, as_passed(caller, call->children[i], parameter));
    }
    map_put(caller->cx, &caller->callees, call, callee);
    const size_t stored = count_stored(caller->shared);
    settle(callee);
    caller->has_news |= count_stored(caller->shared) != stored;
    return callee;
}
