// Effects are found node by node and joined over a subtree. A function's are kept on its symbol:
// passes run on callees first, and never give a function an effect that it did not have.
#include "passes/analysis/effects.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"

enum {
    MAX_CALL_DEPTH = 200,
    SUMMARY_KNOWN = 1 << 30,
    EFFECTS_ANYTHING =
        EFFECTS_READ | EFFECTS_WRITE | EFFECT_UNKNOWN | EFFECT_MAY_TRAP | EFFECT_STRAY,
};

static Effects subtree_effects(const Node *root, int depth);

Effects effects_reading(AddressSpace space) {
    static const Effects BY_SPACE[] = {
        [SPACE_PRIVATE] = EFFECT_READS_PRIVATE,
        [SPACE_GLOBAL] = EFFECT_READS_GLOBAL,
        [SPACE_LOCAL] = EFFECT_READS_LOCAL,
        [SPACE_CONSTANT] = EFFECT_READS_CONSTANT,
        [SPACE_GENERIC] = EFFECT_READS_PRIVATE | EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL,
    };
    return BY_SPACE[space];
}

Effects effects_writing(AddressSpace space) {
    static const Effects BY_SPACE[] = {
        [SPACE_PRIVATE] = EFFECT_WRITES_PRIVATE, [SPACE_GLOBAL] = EFFECT_WRITES_GLOBAL,
        [SPACE_LOCAL] = EFFECT_WRITES_LOCAL,     [SPACE_CONSTANT] = 0,
        [SPACE_GENERIC] = EFFECTS_WRITE,
    };
    return BY_SPACE[space];
}

// The lvalue of which this one is a member, lane or element; NULL if it is whole.
static Node *whole_of(const Node *part) {
    if (part->kind == NODE_MEMBER && part->op == OP_DOT)
        return node_strip(part->children[OPERAND]);
    if (part->kind != NODE_INDEX)
        return NULL;
    FOR_EACH_CHILD (child, part)
        if (expression_has_type(child, TYPE_ARRAY) || expression_has_type(child, TYPE_VECTOR))
            return node_strip(child);
    return NULL;
}

Node *effects_outermost_part(const Node *lvalue) {
    Node *part = node_strip(lvalue);
    for (Node *user = node_user(part); user && whole_of(user) == part; user = node_user(part))
        part = user;
    return part;
}

unsigned effects_use(const Node *lvalue) {
    const Node *part = effects_outermost_part(lvalue);
    const Node *user = node_user(part);
    if (node_is(user, NODE_SIZEOF) || node_is(user, NODE_TYPEOF))
        return USE_NONE;
    if (node_is_unary(user, OP_ADDRESS) || expression_has_type(part, TYPE_ARRAY))
        return USE_ADDRESS;
    if (node_is(user, NODE_ASSIGN) && node_strip(user->children[LEFT]) == part)
        return user->op == OP_NONE ? USE_WRITE : USE_READ | USE_WRITE;
    if (user && (user->op == OP_INCREMENT || user->op == OP_DECREMENT))
        return USE_READ | USE_WRITE;
    return USE_READ;
}

Symbol *effects_variable(const Node *lvalue) {
    const Node *whole = node_strip(lvalue);
    while (whole_of(whole))
        whole = whole_of(whole);
    return whole->kind == NODE_NAME && symbol_is_variable(whole->symbol) ? whole->symbol : NULL;
}

Symbol *effects_variable_set_by(const Node *node) {
    if (node->kind == NODE_VARIABLE)
        return node->children[VARIABLE_INITIALIZER] ? node->symbol : NULL;
    return expression_is_assignment(node) ? effects_variable(node->children[LEFT]) : NULL;
}

bool effects_is_memory(const Symbol *symbol) {
    return symbol_is_variable(symbol) && symbol->type->kind != TYPE_HANDLE &&
           (symbol->type->space != SPACE_PRIVATE || symbol->is_escaped || symbol->is_file_scope);
}

static Effects touching(AddressSpace space, unsigned use) {
    return (use & USE_READ ? effects_reading(space) : 0) |
           (use & USE_WRITE ? effects_writing(space) : 0);
}

static Effects name_effects(const Node *name, unsigned use) {
    const Symbol *symbol = name->symbol;
    if (!symbol_is_variable(symbol))
        return use & USE_WRITE ? EFFECT_WRITES_VARIABLE : 0;
    AddressSpace space = symbol->type->space;
    Effects effects = effects_is_memory(symbol) ? touching(space, use) : 0;
    if (symbol->is_file_scope && effects_is_memory(symbol) &&
        (space != SPACE_CONSTANT || type_may_hold_pointer(symbol->type)))
        effects |= EFFECT_STRAY;
    if (use & USE_WRITE && space == SPACE_PRIVATE)
        effects |= EFFECT_WRITES_VARIABLE;
    return effects;
}

static bool is_within_bounds(const Node *element, const Node *array) {
    int64_t index;
    return constant_integer(element->children[INDEX_VALUE], &index) && index >= 0 &&
           index < array->type->length;
}

// Of a name, an element, a member or a dereference.
static Effects lvalue_effects(const Node *node) {
    unsigned use = effects_use(node);
    bool is_accessed = use & (USE_READ | USE_WRITE);
    Effects effects = is_accessed && node->type && node->type->is_volatile ? EFFECT_VOLATILE : 0;
    if (node->kind == NODE_NAME)
        return effects | name_effects(node, use);
    if (!is_accessed)
        return 0;
    const Node *whole = whole_of(node);
    if (whole) {
        bool may_trap = node->kind == NODE_INDEX && !is_within_bounds(node, whole);
        return effects | (may_trap ? EFFECT_MAY_TRAP : 0);
    }
    bool is_known = node->type && node->type->kind != TYPE_UNKNOWN;
    return effects | EFFECT_MAY_TRAP | touching(is_known ? node->type->space : SPACE_GENERIC, use);
}

// The space that a built-in reaches through an argument.
static Effects through_argument(const Node *argument, unsigned use) {
    if (!expression_is_address(argument))
        return EFFECT_MAY_TRAP | touching(SPACE_GENERIC, use);
    const Type *element = argument->type->element;
    return EFFECT_MAY_TRAP | touching(element->space, use) |
           (element->is_volatile ? EFFECT_VOLATILE : 0);
}

// atomic_compare_exchange_strong() writes through its second argument too, and a vendor's
// sub-group functions move blocks of memory.
static Effects through_pointers(const Node *call) {
    Effects effects = 0;
    for (uint32_t i = 1; i < call->count; i++)
        if (expression_is_address(call->children[i]))
            effects |= through_argument(call->children[i], USE_READ | USE_WRITE);
    return effects;
}

static Effects query_effects(const Node *call) {
    if (call_is(call, "get_global_id") || call_is(call, "get_global_linear_id"))
        return EFFECT_GLOBAL_ID;
    if (call_is(call, "get_local_id") || call_is(call, "get_local_linear_id"))
        return EFFECT_LOCAL_ID;
    if (call_is(call, "get_global_size") || call_is(call, "get_global_offset") ||
        call_is(call, "get_work_dim"))
        return EFFECT_GLOBAL_SIZE;
    return EFFECT_GROUP;
}

static Effects builtin_effects(const Node *call, const Builtin *builtin) {
    const Node *last = call->children[call->count - 1];
    switch (builtin->family) {
    case BUILTIN_WORK_ITEM:
        return query_effects(call);
    case BUILTIN_LOAD:
        return through_argument(last, USE_READ);
    case BUILTIN_STORE:
        return through_argument(last, USE_WRITE);
    case BUILTIN_BARRIER:
        return EFFECT_BARRIER;
    case BUILTIN_FENCE:
        return EFFECT_FENCE;
    case BUILTIN_ASYNC_COPY:
        return EFFECT_COLLECTIVE | EFFECT_MAY_TRAP | touching(SPACE_GENERIC, USE_READ | USE_WRITE);
    case BUILTIN_ATOMIC:
        return EFFECT_ATOMIC | through_pointers(call) |
               through_argument(call->children[call->count > 1], USE_READ | USE_WRITE);
    case BUILTIN_IMAGE_READ:
        return EFFECT_READS_GLOBAL | EFFECT_MAY_TRAP;
    case BUILTIN_IMAGE_WRITE:
        return EFFECT_WRITES_GLOBAL | EFFECT_MAY_TRAP;
    case BUILTIN_COLLECTIVE:
        return EFFECT_COLLECTIVE | through_pointers(call);
    case BUILTIN_OTHER:
        return EFFECTS_ANYTHING;
    default:
        return builtin->flags & BUILTIN_OUTPUT ? through_argument(last, USE_WRITE) : 0;
    }
}

static bool takes_pointer(const Node *function) {
    FOR_EACH_CHILD (parameter, function_declarator(function))
        if (parameter->symbol && parameter->kind == NODE_PARAMETER &&
            type_may_hold_pointer(parameter->symbol->type))
            return true;
    return false;
}

// What a caller sees of a function.
static Effects summary_of(const Node *function, int depth) {
    Symbol *symbol = function->symbol;
    if (!symbol || (!symbol->effects && depth > MAX_CALL_DEPTH))
        return EFFECTS_ANYTHING;
    if (!symbol->effects) {
        symbol->effects = SUMMARY_KNOWN | EFFECTS_ANYTHING; // what a recursive call finds
        Effects hidden = EFFECTS_JUMP | EFFECTS_ENTRY | EFFECT_WRITES_VARIABLE;
        Effects effects = subtree_effects(function->children[FUNCTION_BODY], depth + 1);
        if (!takes_pointer(function) && !(effects & EFFECT_STRAY))
            hidden |= EFFECT_READS_PRIVATE | EFFECT_WRITES_PRIVATE;
        symbol->effects = SUMMARY_KNOWN | (effects & ~hidden);
    }
    return symbol->effects & ~(Effects)SUMMARY_KNOWN;
}

static Effects call_effects(const Node *call, int depth) {
    const Builtin *builtin = call_builtin(call);
    if (builtin)
        return builtin_effects(call, builtin);
    const Node *definition = call_definition(call);
    return definition ? summary_of(definition, depth) : EFFECTS_ANYTHING;
}

static bool division_may_trap(const Node *node) {
    if (node->op != OP_DIVIDE && node->op != OP_REMAINDER)
        return false;
    FOR_EACH_CHILD (operand, node)
        if (operand->type && type_is_floating(type_lane(operand->type)))
            return false;
    int64_t divisor;
    return !constant_integer(node->children[RIGHT], &divisor) || divisor == 0 || divisor == -1;
}

static bool makes_pointer(const Node *cast) {
    return expression_has_type(cast, TYPE_POINTER) &&
           !expression_is_address(cast->children[CAST_OPERAND]);
}

static Effects node_effects(const Node *node, int depth) {
    static const Effects BY_KIND[NODE_DESIGNATOR + 1] = {
        [NODE_OPAQUE] = EFFECTS_ANYTHING,
        [NODE_BREAK] = EFFECT_BREAKS,
        [NODE_CONTINUE] = EFFECT_CONTINUES,
        [NODE_RETURN] = EFFECT_RETURNS,
        [NODE_GOTO] = EFFECT_GOTO | EFFECT_MAY_TRAP,
        [NODE_LABEL] = EFFECT_LABEL,
        [NODE_CASE] = EFFECT_CASE,
        [NODE_DEFAULT] = EFFECT_CASE,
        [NODE_FOR] = EFFECT_MAY_TRAP,
        [NODE_WHILE] = EFFECT_MAY_TRAP,
        [NODE_DO] = EFFECT_MAY_TRAP,
    };
    switch (node->kind) {
    case NODE_NAME:
    case NODE_INDEX:
    case NODE_MEMBER:
        return lvalue_effects(node);
    case NODE_UNARY:
        return node->op == OP_DEREFERENCE ? lvalue_effects(node) : 0;
    case NODE_BINARY:
    case NODE_ASSIGN:
        return division_may_trap(node) ? EFFECT_MAY_TRAP : 0;
    case NODE_CAST:
        return makes_pointer(node) ? EFFECT_STRAY : 0;
    case NODE_CALL:
        return call_effects(node, depth);
    default:
        return BY_KIND[node->kind];
    }
}

static bool is_local_jump(const Node *root, const Node *node) {
    const Node *owner = NULL;
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        owner = loop_of_jump(node);
    else if (statement_is_case(node))
        owner = node_enclosing(node, NODE_SWITCH);
    return owner && node_contains(root, owner);
}

Node *effects_next(const Node *root, const Node *node) {
    bool is_evaluated = node->kind != NODE_SIZEOF && node->kind != NODE_TYPEOF;
    return is_evaluated ? node_next(root, node) : node_skip(root, node);
}

static Effects subtree_effects(const Node *root, int depth) {
    Effects effects = 0;
    for (const Node *node = root; node; node = effects_next(root, node))
        if (!is_local_jump(root, node))
            effects |= node_effects(node, depth);
    return effects;
}

Effects effects_of(const Node *root) {
    return subtree_effects(root, 0);
}

Effects effects_of_node(const Node *node) {
    return node_effects(node, 0);
}

// The copy is out of the assignment, and so only read.
Effects effects_within_target(Context *cx, const Node *target) {
    return effects_of(node_clone(cx, target)) & EFFECTS_SIDE;
}

const char *effects_describe(Effects effects) {
    static const struct {
        Effects effects;
        const char *text;
    } DESCRIPTIONS[] = {
        {EFFECT_UNKNOWN, "a call whose effects are not known"},
        {EFFECT_BARRIER, "a barrier"},
        {EFFECT_FENCE, "a memory fence"},
        {EFFECT_COLLECTIVE, "a work-group or sub-group function"},
        {EFFECT_ATOMIC, "an atomic operation"},
        {EFFECT_VOLATILE, "a volatile access"},
        {EFFECT_LABEL, "a label"},
        {EFFECT_CASE, "a case of an enclosing switch"},
        {EFFECT_GOTO, "a goto"},
        {EFFECT_RETURNS, "a return"},
        {EFFECT_BREAKS, "a break"},
        {EFFECT_CONTINUES, "a continue"},
        {EFFECTS_WRITE, "a store to memory"},
        {EFFECT_WRITES_VARIABLE, "an assignment"},
        {EFFECTS_READ, "a load from memory"},
        {EFFECT_MAY_TRAP, "an operation that may trap"},
        {EFFECTS_QUERY, "a work-item query"},
    };
    for (size_t i = 0; i < LENGTH_OF(DESCRIPTIONS); i++)
        if (effects & DESCRIPTIONS[i].effects)
            return DESCRIPTIONS[i].text;
    return "nothing";
}

bool effects_is_pure(const Node *expression) {
    return !(effects_of(expression) & EFFECTS_SIDE);
}

bool effects_is_harmless(const Node *expression) {
    const Effects may_race = EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL;
    return !(effects_of(expression) & (EFFECTS_SIDE | EFFECT_MAY_TRAP | may_race));
}
