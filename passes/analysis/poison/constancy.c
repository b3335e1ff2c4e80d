// A variable counts as the worst of all that it is given, anywhere in its function.
#include "passes/analysis/poison/constancy.h"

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
typedef struct Memory {
    Map stored; // the kernel's buffers and arrays that may be given a constant
    bool is_any_stored;
    int calls;
} Memory;

struct Activation {
    Context *cx;
    Memory *memory;
    const Node *function;
    int depth;
    Map traced, untraced; // Symbols
    Map callees;          // by CALL, for this round
    bool has_news, is_unsettled;
};

static Constancy worst(Constancy left, Constancy right) {
    return left > right ? left : right;
}

// For a place in which the search does not see constants.
static Constancy concealed(Constancy constancy) {
    return constancy == CONSTANCY_NEVER ? CONSTANCY_NEVER : CONSTANCY_UNTRACED;
}

static bool is_literal(const Node *value) {
    return loop_evaluate(value, &(Value){0});
}

// ---- Variables and memory ----

static Constancy of_variable(const Activation *activation, const Symbol *variable) {
    if (variable->is_escaped || activation->is_unsettled ||
        map_has(&activation->untraced, variable))
        return CONSTANCY_UNTRACED;
    return map_has(&activation->traced, variable) ? CONSTANCY_TRACED : CONSTANCY_NEVER;
}

static void give(Activation *activation, const Symbol *variable, Constancy constancy) {
    Map *set = constancy == CONSTANCY_TRACED ? &activation->traced : &activation->untraced;
    if (variable && constancy != CONSTANCY_NEVER)
        activation->has_news |= map_add(activation->cx, set, variable);
}

// In a helper, a root does not tell which buffer it is.
static const Symbol *buffer_of(const Activation *activation, const Access *access) {
    return symbol_is_entry_point(activation->function->symbol) ? access->address.root : NULL;
}

static Constancy of_load(const Activation *activation, const Access *access) {
    const Symbol *root = access->address.root, *buffer = buffer_of(activation, access);
    const Memory *memory = activation->memory;
    if (access->space == SPACE_CONSTANT)
        return root && root->kind == SYMBOL_PARAMETER ? of_variable(activation, root)
                                                      : CONSTANCY_UNTRACED;
    const bool is_shared = access->space == SPACE_GLOBAL || access->space == SPACE_LOCAL;
    const bool is_stored =
        buffer ? map_has(&memory->stored, buffer) : map_count(&memory->stored) > 0;
    return is_shared && !is_stored && !memory->is_any_stored ? CONSTANCY_NEVER : CONSTANCY_UNTRACED;
}

static void store(Activation *activation, const Access *access, Constancy constancy) {
    Memory *memory = activation->memory;
    const Symbol *buffer = buffer_of(activation, access);
    if (constancy == CONSTANCY_NEVER || access->space == SPACE_PRIVATE)
        return;
    activation->has_news |=
        buffer ? map_add(activation->cx, &memory->stored, buffer) : !memory->is_any_stored;
    memory->is_any_stored |= !buffer;
}

// ---- Values ----

static Constancy worst_operand(Activation *activation, const Node *value, uint32_t first) {
    Constancy result = CONSTANCY_NEVER;
    for (uint32_t i = first; i < value->count; i++)
        if (value->children[i] && value->children[i]->kind != NODE_TYPE_NAME)
            result = worst(result, constancy_of(activation, value->children[i]));
    return result;
}

// A constant NaN would take over any arithmetic on data.
static bool may_be_nan(const Node *operand, Constancy constancy) {
    operand = node_strip(operand);
    if (operand->kind == NODE_CAST)
        operand = operand->children[operand->count - 1];
    return constancy == CONSTANCY_UNTRACED && type_is_floating(type_lane(operand->type));
}

// No float that is a number cancels another.
static Constancy of_float_arithmetic(Activation *activation, const Node *value, uint32_t first) {
    Constancy result = CONSTANCY_NEVER;
    bool has_data = false;
    for (uint32_t i = first; i < value->count; i++) {
        const Constancy constancy = constancy_of(activation, value->children[i]);
        if (may_be_nan(value->children[i], constancy))
            return CONSTANCY_UNTRACED;
        has_data |= constancy == CONSTANCY_NEVER;
        result = worst(result, constancy);
    }
    return has_data ? CONSTANCY_NEVER : result;
}

static Constancy of_helper(Activation *caller, const Node *call) {
    Activation *callee = constancy_enter(caller, call);
    if (!callee)
        return CONSTANCY_UNTRACED;
    Constancy result = CONSTANCY_NEVER;
    FOR_EACH_NODE (node, callee->function)
        if (node->kind == NODE_RETURN && node->children[OPERAND])
            result = worst(result, constancy_of(callee, node->children[OPERAND]));
    return concealed(result);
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
    case BUILTIN_CONVERT:
        return worst_operand(activation, call, 1);
    case BUILTIN_MATH:
    case BUILTIN_GEOMETRIC:
        return type_is_floating(type_lane(call->type))
                   ? concealed(of_float_arithmetic(activation, call, 1))
                   : CONSTANCY_UNTRACED;
    default:
        return CONSTANCY_UNTRACED;
    }
}

// Of what is no sum of integers.
static Constancy of_operation(Activation *activation, const Node *value) {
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
        return worst_operand(activation, value, value->children[1] ? 1 : 0); // `a ?: b` gives a
    case NODE_MEMBER:
        return concealed(worst_operand(activation, value, 0));
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_ASSIGN:
        return type_is_floating(type_lane(value->type)) && value->op != OP_NONE &&
                       value->op != OP_COMMA
                   ? of_float_arithmetic(activation, value, 0)
                   : CONSTANCY_UNTRACED;
    default:
        return CONSTANCY_UNTRACED;
    }
}

static Constancy of_atom(Activation *activation, const Atom *atom) {
    if (atom->kind == ATOM_QUERY)
        return atom->query.dimension < 0             ? CONSTANCY_UNTRACED
               : atom->query.kind == QUERY_GLOBAL_ID ? CONSTANCY_NEVER
                                                     : CONSTANCY_TRACED;
    if (atom->kind == ATOM_VARIABLE)
        return of_variable(activation, atom->symbol);
    const Node *value = atom->node ? node_strip(atom->node) : NULL;
    if (!value)
        return CONSTANCY_UNTRACED;
    // The search knows the bits of `n / 2` and `id & 3`, but not what two unknowns cancel.
    if (value->kind == NODE_BINARY && value->op != OP_COMMA && is_literal(value->children[RIGHT]) &&
        type_is_integer(value->children[LEFT]->type))
        return worst(constancy_of(activation, value->children[LEFT]), CONSTANCY_TRACED);
    return of_operation(activation, value);
}

// Data in a term of its own stays, whatever the others become.
static Constancy of_sum(Activation *activation, Polynomial sum) {
    Constancy result = sum.is_valid ? CONSTANCY_TRACED : CONSTANCY_UNTRACED;
    for (size_t i = 0; sum.is_valid && i < sum.count; i++) {
        for (int j = 0; j < sum.terms[i].degree; j++) {
            const Constancy constancy = of_atom(activation, sum.terms[i].atoms[j]);
            if (constancy == CONSTANCY_NEVER && sum.terms[i].degree == 1)
                return CONSTANCY_NEVER;
            result = worst(result, constancy);
        }
    }
    return result;
}

Constancy constancy_of(Activation *activation, const Node *value) {
    if (!node_is_expression(value) || !value->type)
        return CONSTANCY_UNTRACED;
    value = node_strip(value);
    if (is_literal(value))
        return CONSTANCY_TRACED;
    return type_is_integer(value->type) && value->kind != NODE_ASSIGN
               ? of_sum(activation, polynomial_of(activation->cx, value, POLYNOMIAL_NO_WRAP))
               : of_operation(activation, value);
}

// ---- Writes ----

static bool only_counts(Context *cx, const Node *update, const Symbol *variable) {
    const Node *loop = node_enclosing_loop(update);
    CountedLoop counted;
    return loop && !loop_analyze(cx, loop, &counted) && counted.counter.update == update &&
           counted.counter.op != OP_NONE &&
           (!counted.counter.step || is_literal(counted.counter.step)) &&
           node_contains(loop, variable->declaration);
}

// The search follows plain assignments to a whole float, outside loops or of a literal.
static Constancy as_assigned(const Node *write, const Symbol *variable, Constancy constancy) {
    const bool is_plain = write->kind == NODE_ASSIGN && write->op == OP_NONE &&
                          node_strip(write->children[LEFT])->kind == NODE_NAME &&
                          variable->kind == SYMBOL_VARIABLE &&
                          type_is_floating(type_lane(variable->type));
    return is_plain && (!node_enclosing_loop(write) || is_literal(write->children[RIGHT]))
               ? constancy
               : concealed(constancy);
}

static void note_assignment(Activation *activation, const Node *write) {
    const Node *target = write->children[LEFT];
    const Symbol *variable = effects_variable(target);
    const bool is_plain = write->kind == NODE_ASSIGN && write->op == OP_NONE;
    const Constancy constancy = constancy_of(activation, is_plain ? write->children[RIGHT] : write);
    Access access;
    if (!symbol_is_private(variable)) {
        if (access_of(activation->cx, target, &access))
            store(activation, &access, constancy);
    } else if (only_counts(activation->cx, write, variable)) {
        give(activation, variable, CONSTANCY_TRACED);
    } else {
        give(activation, variable, as_assigned(write, variable, constancy));
    }
}

static void note(Activation *activation, const Node *node) {
    Access access;
    if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol) &&
        node->children[VARIABLE_INITIALIZER]) {
        const Constancy constancy = constancy_of(activation, node->children[VARIABLE_INITIALIZER]);
        give(activation, node->symbol, constancy);
    } else if (expression_is_assignment(node)) {
        note_assignment(activation, node);
    } else if (call_definition(node)) {
        activation->memory->is_any_stored |= !constancy_enter(activation, node);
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
    *activation = (Activation){cx, NEW(cx, Memory), .function = function};
    FOR_EACH_CHILD (parameter, function_declarator(function)) {
        const Symbol *symbol = parameter->kind == NODE_PARAMETER ? parameter->symbol : NULL;
        if (symbol && !symbol_is_entry_point(function->symbol))
            give(activation, symbol, CONSTANCY_UNTRACED);
        else if (symbol && type_is_integer(symbol->type))
            give(activation, symbol, CONSTANCY_TRACED);
    }
    settle(activation);
    return activation;
}

static Constancy as_passed(Activation *caller, const Node *argument, const Symbol *parameter) {
    if (type_is_address(parameter->type)) {
        const Symbol *root = address_of_pointer(caller->cx, argument).root;
        return root && root->kind == SYMBOL_PARAMETER ? of_variable(caller, root)
                                                      : CONSTANCY_UNTRACED;
    }
    const Constancy constancy = constancy_of(caller, argument);
    return type_is_arithmetic(parameter->type) ? constancy : concealed(constancy);
}

Activation *constancy_enter(Activation *caller, const Node *call) {
    if (map_has(&caller->callees, call) || caller->depth == MAX_DEPTH ||
        ++caller->memory->calls > MAX_CALLS)
        return map_get(&caller->callees, call);
    Activation *callee = NEW(caller->cx, Activation);
    *callee =
        (Activation){caller->cx, caller->memory, call_definition(call), .depth = caller->depth + 1};
    const Node *declarator = function_declarator(callee->function);
    for (uint32_t i = 1; i < call->count && i < declarator->count; i++) {
        const Symbol *parameter = declarator->children[i]->symbol;
        if (parameter)
            give(callee, parameter, as_passed(caller, call->children[i], parameter));
    }
    map_put(caller->cx, &caller->callees, call, callee);
    settle(callee);
    return callee;
}
