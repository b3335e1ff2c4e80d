#include "passes/analysis/pocl/overflow.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/launch_sum.h"
#include "passes/analysis/pocl/origin.h"

enum {
    MOST_SMALL = 1 << 15, // no product of two such overflows
    LEAST_HUGE = 1 << 30,
    MAX_NAMES = 64, // that are followed to their values
};

typedef struct Survey {
    Context *cx;
    Ranges *ranges;
    Accesses accesses;
} Survey;

static bool counts_trips(Context *cx, const Node *place, const Symbol *variable) {
    CountedLoop counted;
    for (const Node *loop = node_enclosing_loop(place); loop; loop = node_enclosing_loop(loop))
        if (!loop_analyze(cx, loop, &counted) && counted.counter.variable == variable)
            return true;
    return false;
}

// By an operation whose range does not show it.
static bool may_set_upper_bits(const Node *node) {
    if (node->kind == NODE_CALL)
        return query_of(node).kind == QUERY_NONE && !call_is(node, "abs") &&
               !call_is(node, "min") && !call_is(node, "max");
    return node->op == OP_BIT_OR || node->op == OP_BIT_XOR || node->op == OP_COMPLEMENT ||
           node->op == OP_SHIFT_LEFT;
}

static bool may_seem_large(const Survey *survey, const Node *value, int *names);

static bool has_small_items(const Node *list) {
    int64_t value;
    if (!node_is(list, NODE_INITIALIZERS))
        return list && loop_evaluate_integer(list, &value) && -MOST_SMALL <= value &&
               value <= MOST_SMALL;
    FOR_EACH_CHILD (item, list)
        if (!has_small_items(item))
            return false;
    return true;
}

static bool may_hold_large(const Survey *survey, const Node *name, int *names) {
    const Symbol *symbol = name->symbol;
    if (!symbol_is_variable(symbol) || counts_trips(survey->cx, name, symbol) ||
        launch_sum_is(survey->cx, affine_of(survey->cx, name).value))
        return false;
    if (symbol->kind == SYMBOL_VARIABLE && type_innermost(symbol->type)->space == SPACE_CONSTANT)
        return !has_small_items(symbol->declaration->children[VARIABLE_INITIALIZER]);
    const Node *value = effects_sole_value(symbol);
    return !value || ++*names > MAX_NAMES || may_seem_large(survey, value, names);
}

// Whether LLVM may know it to be far from 0, if only on one path.
static bool may_seem_large(const Survey *survey, const Node *value, int *names) {
    if (range_contains((Range){-MOST_SMALL, MOST_SMALL}, range_of(survey->ranges, value)))
        return false;
    for (const Node *node = value; node;) {
        Access load;
        const bool loads =
            node_is_expression(node) && node->type && access_of(survey->cx, node, &load) &&
            load.address.root &&
            (load.address.root->kind == SYMBOL_PARAMETER || load.space == SPACE_LOCAL);
        if (loads ? load.space == SPACE_PRIVATE || (load.space == SPACE_GLOBAL &&
                                                    origin_of(survey->cx, &survey->accesses, node))
                  : may_set_upper_bits(node) || node->kind == NODE_CONDITIONAL ||
                        node->op == OP_BIT_AND ||
                        (node->kind == NODE_NAME && may_hold_large(survey, node, names)))
            return true;
        node = loads ? node_skip(value, node) : node_next(value, node);
    }
    return false;
}

static bool may_be_far(const Survey *survey, const Node *node) {
    if (!node_is_expression(node) || !node->type || !type_is_integer(type_lane(node->type)))
        return false;
    const Range range = range_of(survey->ranges, node);
    return range.least > MOST_SMALL || range.most < -MOST_SMALL || may_set_upper_bits(node);
}

// Sums are too common to doubt where no value starts out far from 0.
static bool may_overflow(const Survey *survey, const Node *node, bool doubts_sums) {
    const bool is_call =
        node->kind == NODE_CALL && (call_is(node, "mul24") || call_is(node, "mad24"));
    const bool is_product = is_call || node->op == OP_MULTIPLY;
    const bool is_sum = doubts_sums && (node->op == OP_ADD || node->op == OP_SUBTRACT);
    if (!(is_product || is_sum) || !node->type || !type_is_integer(type_lane(node->type)) ||
        !type_is_signed(type_lane(node->type)) || loop_evaluate(node, &(Value){0}))
        return false;
    const Node *left = node->children[is_call ? 1 : LEFT],
               *right = node->children[is_call ? 2 : RIGHT];
    const Range first = range_of(survey->ranges, left), second = range_of(survey->ranges, right);
    const Range result =
        is_product ? range_multiply(first, second)
                   : range_add(first, range_multiply(second, node->op == OP_ADD ? (Range){1, 1}
                                                                                : (Range){-1, -1}));
    if (range_fits(result, type_lane(node->type)))
        return false;
    if (is_product && !launch_sum_is_moderate(affine_of(survey->cx, node).value))
        return true; // it may shift a known bit into the sign
    const int large =
        may_seem_large(survey, left, &(int){0}) + may_seem_large(survey, right, &(int){0});
    return result.least > LEAST_HUGE || result.most < -LEAST_HUGE || large >= (is_product ? 1 : 2);
}

bool overflow_may_be_seen(Context *cx, const Node *function, Ranges *ranges) {
    const Survey survey = {cx, ranges, accesses_of(cx, function)};
    bool doubts_sums = false;
    FOR_EACH_NODE (node, function)
        doubts_sums = doubts_sums || may_be_far(&survey, node);
    FOR_EACH_NODE (node, function)
        if (may_overflow(&survey, node, doubts_sums))
            return true;
    return false;
}
