// Recognises the reductions of a loop, and checks that nothing else passes from trip to trip.
#include "passes/analysis/affine/reaching.h"
#include "passes/analysis/range.h"
#include "passes/transform/reduce/reduce.h"

// One statement that reduces into its target.
typedef struct Update {
    Node *target;
    Operation operation;
    Node *reads[2]; // of the target; either may be NULL
} Update;

// ---- Statements ----

// An integer that passes through a float is rounded on the way.
static bool keeps_kind(const Node *target, const Type *type) {
    const Type *lane = type_lane(type);
    if (target->type->kind == TYPE_VECTOR && lane->kind == TYPE_BOOL)
        return false; // see expression_spreads_bool()
    return type_is_integer(type_lane(target->type)) ? type_is_integer(lane)
                                                    : type_is_arithmetic(lane);
}

// The target among the terms of `a + sum - b`, or the factors of a product, and so on.
static Node *find_in_chain(Node *expression, const Node *target, Operation operation) {
    Node *node = node_strip(expression);
    Operation own;
    if (node_equal(node, target))
        return node;
    if (node->kind != NODE_BINARY || !operation_of(node->op, &own) || own != operation ||
        !keeps_kind(target, node->type))
        return NULL;
    Node *found = find_in_chain(node->children[LEFT], target, operation);
    return found || node->op == OP_SUBTRACT
               ? found
               : find_in_chain(node->children[RIGHT], target, operation);
}

static bool match_call(Node *call, Update *update) {
    static const char *const NAMES[] = {"min", "max", "fmin", "fmax"};
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
        if (!call_is(call, NAMES[i]) || !type_equal(call->type, update->target->type))
            continue;
        update->operation = OPERATION_MIN + (Operation)i;
        update->reads[0] =
            node_strip(call->children[node_equal(call->children[1], update->target) ? 1 : 2]);
        return node_equal(update->reads[0], update->target);
    }
    return false;
}

// The target becomes `value` where the test comes out as `holds`.
static bool match_choice(Context *cx, Node *condition, bool holds, const Node *value,
                         Update *update) {
    const Node *test = node_strip(condition);
    const Type *type = update->target->type;
    if (!expression_is_comparison(test) || test->op == OP_EQUAL || test->op == OP_NOT_EQUAL ||
        !effects_is_pure(test) || !type_is_arithmetic(value->type) || !type_is_arithmetic(type))
        return false;
    const int side = node_equal(test->children[LEFT], value) ? LEFT : RIGHT;
    const bool is_less = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    update->operation = (is_less == (side == LEFT)) == holds ? OPERATION_MIN : OPERATION_MAX;
    update->reads[0] = node_strip(test->children[!side]);
    // A NaN must leave the target alone, and a value must survive both comparison and store.
    const bool is_exact =
        type_is_floating(type)
            ? holds && type_equal(value->type, type)
            : type_equal(value->type, type) ||
                  (range_fits(range_of_type(value->type), type) && type_is_integer(value->type) &&
                   range_fits(range_of_type(type), type_common(cx, type, value->type)));
    return is_exact && node_equal(test->children[side], value) &&
           node_equal(update->reads[0], update->target);
}

static bool match_assignment(Context *cx, Node *assignment, Update *update) {
    Node *value = node_strip(assignment->children[RIGHT]);
    if (assignment->op != OP_NONE)
        return operation_of(assignment->op, &update->operation) &&
               keeps_kind(update->target, value->type);
    if (value->kind == NODE_CALL)
        return match_call(value, update);
    if (value->kind == NODE_CONDITIONAL && value->children[IF_THEN]) {
        const bool holds = !node_equal(value->children[IF_THEN], update->target);
        update->reads[1] = node_strip(value->children[holds ? IF_ELSE : IF_THEN]);
        return node_equal(update->reads[1], update->target) &&
               match_choice(cx, value->children[IF_CONDITION], holds,
                            value->children[holds ? IF_THEN : IF_ELSE], update);
    }
    if (value->kind != NODE_BINARY || !operation_of(value->op, &update->operation))
        return false;
    update->reads[0] = find_in_chain(value, update->target, update->operation);
    return update->reads[0] != NULL;
}

static bool match(Context *cx, const Node *statement, Update *update) {
    const bool is_branch = statement->kind == NODE_IF && !statement->children[IF_ELSE];
    Node *write = is_branch ? statement_assignment(statement->children[IF_THEN])
                  : statement->kind == NODE_EXPRESSION ? node_strip(statement->children[OPERAND])
                                                       : NULL;
    if (!write || !expression_is_assignment(write) ||
        node_is(statement->parent->parent, NODE_BLOCK_VALUE))
        return false;
    *update = (Update){.target = node_strip(write->children[OPERAND]), .operation = OPERATION_ADD};
    const Type *type = type_lane(update->target->type);
    if (!type_is_arithmetic(type) || type->kind == TYPE_BOOL || type->kind == TYPE_HALF ||
        type->is_enum || update->target->type->is_volatile)
        return false;
    const bool is_matched = is_branch
                                ? match_choice(cx, statement->children[IF_CONDITION], true,
                                               write->children[RIGHT], update)
                                : write->kind != NODE_ASSIGN || match_assignment(cx, write, update);
    return is_matched && (update->operation < OPERATION_MIN || !type->has_device_width);
}

// ---- Loops ----

static bool outlives(const Node *target, const Node *loop) {
    const Symbol *symbol = expression_symbol(target);
    if (symbol)
        return symbol_is_private(symbol) && !symbol->is_escaped &&
               !node_contains(loop, symbol->declaration);
    return target->type->space == SPACE_GLOBAL && address_is_invariant(target, loop);
}

// An update of another kind is left out, and so counts as a use for something else.
static void add_update(Context *cx, Accumulators *accumulators, const Update *update) {
    const Reduction reduction = {update->operation, type_unqualified(cx, update->target->type)};
    size_t index = 0;
    while (index < accumulators->count &&
           !node_equal(accumulators->items[index].target, update->target))
        index++;
    if (index == accumulators->count)
        VECTOR_PUSH(cx, accumulators,
                    (Accumulator){update->target, reduction,
                                  .is_in_memory = update->target->kind != NODE_NAME});
    Accumulator *accumulator = &accumulators->items[index];
    if (!reduction_equal(accumulator->reduction, reduction))
        return;
    VECTOR_PUSH(cx, &accumulator->uses, update->target);
    for (size_t i = 0; i < LENGTH_OF(update->reads); i++)
        if (update->reads[i])
            VECTOR_PUSH(cx, &accumulator->uses, update->reads[i]);
}

Accumulators accumulators_in(Context *cx, const Node *loop) {
    Accumulators accumulators = {0};
    FOR_EACH_NODE (node, loop_body(loop)) {
        Update update;
        if (match(cx, node, &update) && outlives(update.target, loop))
            add_update(cx, &accumulators, &update);
    }
    return accumulators;
}

bool accumulator_has_use(const Accumulator *accumulator, const Node *node) {
    FOR_EACH (use, &accumulator->uses)
        if (*use == node)
            return true;
    return false;
}

// ---- Check ----

// The write that gave a variable its value at a use, or gave it before the loops around the use.
static const Node *origin_of(Context *cx, const Node *use) {
    const Node *loop = node_enclosing_loop(use);
    Definition definition =
        loop && !node_contains(loop_body(loop), use) && !node_contains(loop_init(loop), use)
            ? (Definition){DEFINITION_TRIP, loop}
            : reaching_definition(cx, use->symbol, use);
    while (definition.kind == DEFINITION_TRIP)
        definition = reaching_loop_entry(cx, use->symbol, definition.node);
    return definition.kind == DEFINITION_WRITE ? definition.node : NULL;
}

// Whether no value passes into or out of `scope` in the variable, from the loop on.
static bool is_temporary(Context *cx, const Symbol *variable, const Node *loop, const Node *scope) {
    bool has_begun = false;
    FOR_EACH (use, &variable->uses) {
        has_begun = has_begun || node_contains(loop, *use);
        if (!has_begun || effects_use(*use) == USE_WRITE || effects_use(*use) == USE_NONE ||
            (scope == loop && node_contains(loop, *use)))
            continue;
        const Node *origin = origin_of(cx, *use);
        if (!origin || node_contains(scope, origin) != node_contains(scope, *use))
            return false;
    }
    return true;
}

const Accumulator *accumulators_find(const Accumulators *accumulators, const Node *node) {
    FOR_EACH (accumulator, accumulators)
        if (accumulator_has_use(accumulator, node) ||
            (node->symbol && node->symbol == accumulator->target->symbol))
            return accumulator;
    return NULL;
}

static const char *check_variables(Context *cx, const CountedLoop *counted,
                                   const Accumulators *accumulators) {
    const Symbol *counter = counted->counter.variable;
    if (!is_temporary(cx, counter, counted->loop, counted->loop))
        return string_format(cx, "'%s' is used after it", counter->name->text);
    FOR_EACH_NODE (node, counted->loop) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!symbol || !symbol_is_private(symbol) || symbol == counter ||
            node_contains(counted->body, symbol->declaration))
            continue;
        const Accumulator *accumulator = accumulators_find(accumulators, node);
        if (accumulator && !accumulator_has_use(accumulator, node))
            return string_format(cx, "it uses '%s' for more than one reduction",
                                 symbol->name->text);
        const bool is_scalar =
            type_is_arithmetic(symbol->type) || symbol->type->kind == TYPE_POINTER;
        if (!accumulator && (effects_use(node) & USE_WRITE) &&
            !(is_scalar && is_temporary(cx, symbol, counted->loop, counted->body)))
            return string_format(
                cx, "'%s' carries a value out of a trip, and is no sum, extremum or the like",
                symbol->name->text);
    }
    return NULL;
}

static const char *check_stores(Context *cx, const CountedLoop *counted,
                                const Accumulators *accumulators) {
    const Accesses accesses = accesses_of(cx, counted->body);
    FOR_EACH (access, &accesses) {
        const Symbol *root = access->address.root;
        const bool is_own = symbol_is_private(root) && root->type->kind != TYPE_POINTER &&
                            node_contains(counted->body, root->declaration);
        if (access->writes && !is_own && !accumulators_find(accumulators, access->node))
            return string_format(cx, "it also stores to %s", access_describe(cx, access));
    }
    return NULL;
}

const char *accumulators_obstacle(Context *cx, const CountedLoop *counted,
                                  const Accumulators *accumulators) {
    const Effects leaving =
        counted->effects & (EFFECTS_JUMP | EFFECTS_ENTRY) & ~(Effects)EFFECT_CONTINUES;
    if (leaving)
        return string_format(cx, "it holds %s", effects_describe(leaving));
    const char *obstacle = check_variables(cx, counted, accumulators);
    return obstacle ? obstacle : check_stores(cx, counted, accumulators);
}
