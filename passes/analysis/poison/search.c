// Finds the divisors and conversions of a function and its helpers, and asks about their operands.
#include "passes/analysis/poison.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison/hazard.h"
#include "passes/analysis/poison/known_bits.h"
#include "passes/analysis/poison/operand.h"

enum {
    MAX_CALLS = 4096, // that are followed from one function
    MAX_DEPTH = 4,
};

// ---- Operations ----

// A vector may have constant lanes beside others.
static bool may_be_constant(const Frame *frame, const Node *node) {
    return node->type->kind == TYPE_VECTOR || operand_is_computable(frame, node);
}

// A driver sees through pointers to private variables, so there any loop may hold the constants.
static Exposure find_hidden_divisor(Context *cx, const Node *divisor) {
    FOR_EACH_NODE (node, divisor) {
        if (node->kind != NODE_NAME || !symbol_is_private(node->symbol) ||
            !node->symbol->is_escaped || node->symbol->type->is_const ||
            node->type->kind == TYPE_ARRAY)
            continue;
        return loop_has_constant_trips(cx, node_enclosing_loop(divisor)) ? EXPOSURE_ACROSS_LOOP
                                                                         : EXPOSURE_ON_A_PATH;
    }
    return EXPOSURE_NONE;
}

// For floats that is no poison, but it gives what no integer holds, even in a loop that stays one.
static bool may_divide_by_zero(const Frame *frame, const Node *divisor) {
    if (!may_be_constant(frame, divisor))
        return known_bits_are_zero(frame, divisor);
    for (int lane = 0; lane < type_width(divisor->type); lane++) {
        Value value;
        if (operand_evaluate(frame, divisor, lane, &value)
                ? !value_is_true(value)
                : type_is_integer(type_lane(divisor->parent->type)) &&
                      operand_is_computable(frame, divisor))
            return true;
    }
    return false;
}

static void search_lanes(const Frame *frame, const Node *operand, const Type *destination,
                         Poisons *found) {
    for (int lane = 0; lane < type_width(operand->type); lane++)
        operand_search(frame, operand, lane, destination, found);
}

// PoCL negates with a sign, which overflows for the least value.
static bool is_abs_of_least(const Frame *frame, const Node *node) {
    Value value;
    return call_is(node->parent, "abs") && type_is_signed(type_lane(node->type)) &&
           operand_evaluate(frame, node, 0, &value) &&
           (value.integer == INT32_MIN || value.integer == INT64_MIN);
}

// The one quotient that overflows.
static bool divides_least_by_minus_one(const Frame *frame, const Node *divisor) {
    Value left, right;
    return type_is_signed(type_lane(divisor->parent->type)) &&
           operand_evaluate(frame, divisor, 0, &right) && right.integer == -1 &&
           operand_evaluate(frame, divisor->parent->children[LEFT], 0, &left) &&
           (left.integer == INT32_MIN || left.integer == INT64_MIN);
}

static bool is_always_poison(const Frame *frame, const Node *node) {
    if (hazard_updates_through_float(node))
        return operand_is_computable(frame, node) && !operand_update_fits(frame, node);
    return hazard_is_divisor(node)
               ? may_divide_by_zero(frame, node) || divides_least_by_minus_one(frame, node)
               : is_abs_of_least(frame, node);
}

static void examine(Context *cx, const Frame *frame, const Node *node, Poisons *found) {
    if (is_always_poison(frame, node)) {
        VECTOR_PUSH(cx, found, (Poison){node, .exposure = EXPOSURE_ALWAYS});
    } else if (hazard_is_divisor(node)) {
        if (!type_is_integer(type_lane(node->parent->type)))
            return;
        search_lanes(frame, node, NULL, found);
        const Exposure hidden = find_hidden_divisor(cx, node);
        if (hidden != EXPOSURE_NONE)
            VECTOR_PUSH(cx, found, (Poison){node, .exposure = hidden});
    } else if (hazard_integer_made_of(cx, node)) {
        search_lanes(frame, node, hazard_integer_made_of(cx, node), found);
    }
}

// ---- The search ----

typedef struct Search {
    Context *cx;
    int calls;
    Poisons found;
} Search;

// Of an `if`, ?:, && or ||: whether its test is constant, and then which operand follows, if any.
static bool is_decided(const Frame *frame, const Node *node, const Node **taken) {
    Value value;
    if (!node_is_choice(node) || !type_is_arithmetic(node->children[0]->type) ||
        !operand_evaluate(frame, node->children[0], 0, &value))
        return false;
    const uint32_t index = value_is_true(value) == (node->op != OP_OR) ? 1 : 2;
    *taken = index < node->count ? node->children[index] : NULL;
    return true;
}

static bool search_in(Search *search, const Frame *frame, const Node *node);

static bool changes_in_loop(const Symbol *parameter) {
    FOR_EACH (use, &parameter->uses)
        if (node_is_live(*use) && (effects_use(*use) & USE_WRITE) && node_enclosing_loop(*use))
            return true;
    return false;
}

static void search_helper(Search *search, const Frame *frame, const Node *call) {
    if (search->calls == MAX_CALLS || frame->depth == MAX_DEPTH)
        return;
    const Node *helper = call_definition(call), *declarator = function_declarator(helper);
    Assumptions constants = {0};
    for (uint32_t i = 1; i < call->count && i < declarator->count; i++)
        if (operand_is_computable(frame, call->children[i]) && declarator->children[i]->symbol &&
            !changes_in_loop(declarator->children[i]->symbol))
            VECTOR_PUSH(search->cx, &constants,
                        (Assumption){.variable = declarator->children[i]->symbol});
    if (!constants.count)
        return;
    search->calls++;
    Knowledge knowledge = {search->cx, .assumptions = &constants};
    search_in(search, &(Frame){call, frame, frame->depth + 1, &knowledge},
              helper->children[FUNCTION_BODY]);
}

// Returns whether a helper is sure to have returned by the node's end.
static bool search_in(Search *search, const Frame *frame, const Node *node) {
    const Node *taken = NULL;
    if (!node || node->kind == NODE_SIZEOF || node->kind == NODE_TYPEOF)
        return false;
    if (node_is_expression(node) && node->type)
        examine(search->cx, frame, node, &search->found);
    if (is_decided(frame, node, &taken))
        return search_in(search, frame, taken);
    if (node->kind == NODE_CALL && call_definition(node))
        search_helper(search, frame, node);
    FOR_EACH_CHILD (child, node)
        if (search_in(search, frame, child) && frame->call && node->kind == NODE_BLOCK)
            return true;
    return node->kind == NODE_RETURN;
}

Poisons poison_find(Context *cx, const Node *function) {
    Search search = {.cx = cx};
    Knowledge knowledge = {cx, .assumptions = &(Assumptions){0}};
    search_in(&search, &(Frame){.knowledge = &knowledge}, function->children[FUNCTION_BODY]);
    return search.found;
}

static bool stems_from(const Node *copy, const Node *old) {
    return copy && old ? copy->span.first == old->span.first : copy == old;
}

// A step may build an operand anew. That does no harm while a loop hides it, as it did before.
static bool is_inherited(const Poison *poison, const Poisons *known) {
    FOR_EACH (old, known)
        if (old->exposure >= poison->exposure &&
            (poison->exposure == EXPOSURE_ACROSS_LOOP ||
             (stems_from(poison->operand, old->operand) &&
              (old->exposure == EXPOSURE_ALWAYS || stems_from(poison->source, old->source)))))
            return true;
    return false;
}

const char *poison_obstacle(Context *cx, const Node *function, const Poisons *known) {
    const Poisons found = poison_find(cx, function);
    FOR_EACH (poison, &found) {
        if (!is_inherited(poison, known))
            return hazard_is_divisor(poison->operand)
                       ? "a divisor may become the constant 0, and a driver may then drop more "
                         "than that quotient"
                       : "a value that may be out of its integer's range would become a constant, "
                         "which a driver treats otherwise than the device does";
    }
    return NULL;
}
