// Two limits on one value become a clamp, which is undefined if its bounds cross:
//
//     v < 0 ? 0 : min(v, 255)
//     max(min(v, 255), 0)                        clamp(v, 0, 255)
//     v = min(v, 255); v = max(v, 0);
#include "passes/analysis/overflow.h"
#include "passes/transform/minmax/minmax.h"

// One side of a clamp.
typedef struct Limit {
    bool is_upper;
    Node *bound;
    const Type *type;
} Limit;

static bool are_ordered(Minmax *minmax, const Node *low, const Node *high, const Type *type,
                        const Node *place) {
    if (type_is_integer(type_lane(type))) {
        const Range lows = range_at(minmax->ranges, low, place);
        const Range highs = range_at(minmax->ranges, high, place);
        return range_fits(lows, type) && range_fits(highs, type) && lows.most <= highs.least;
    }
    // Equal bounds could be zeros of different signs.
    Value first, second, is_less;
    return constant_evaluate(low, NULL, &first) && value_convert(first, type_lane(type), &first) &&
           constant_evaluate(high, NULL, &second) &&
           value_convert(second, type_lane(type), &second) &&
           value_binary(OP_LESS, first, second, &is_less) && value_is_true(is_less);
}

// NULL unless the limits are from opposite sides, and in order at `place`.
static Node *build_clamp(Minmax *minmax, Node *value, Limit inner, Limit outer, const Node *place) {
    Context *cx = minmax->cx;
    Node *low = inner.is_upper ? outer.bound : inner.bound;
    Node *high = inner.is_upper ? inner.bound : outer.bound;
    if (inner.is_upper == outer.is_upper || !type_equal(inner.type, outer.type) ||
        !are_ordered(minmax, low, high, outer.type, place) || !minmax_can_call(minmax, "clamp"))
        return NULL;
    // The author's own call may break a tie between zeros otherwise than clamp does.
    if (type_is_floating(type_lane(outer.type)) &&
        (extremum_zeros_matter(minmax, value, low) || extremum_zeros_matter(minmax, value, high)))
        return NULL;
    const bool has_lanes = low->type->kind == TYPE_VECTOR || high->type->kind == TYPE_VECTOR;
    const Type *bounds = has_lanes ? outer.type : type_lane(outer.type);
    return quote_expression(cx, "clamp($1, $2, $3)",
                            build_conversion(cx, outer.type, spelling_bare(cx, value)),
                            build_conversion(cx, bounds, spelling_bare(cx, low)),
                            build_conversion(cx, bounds, spelling_bare(cx, high)));
}

static Limit limit_of(const Extremum *extremum, const Node *value) {
    return (Limit){extremum->is_min, extremum->operands[extremum->operands[0] == value],
                   extremum->type};
}

// ---- A choice within a choice ----

// clamp is no more defined for NaN than min and max are.
static bool is_plain(Minmax *minmax, const Choice *choice, const Extremum *extremum) {
    if (!extremum_check(minmax, choice, extremum, NULL))
        return false;
    const char *builtin = extremum_builtin(minmax, extremum, NULL);
    return builtin && builtin[0] != 'f';
}

// Reads an arm that is itself an extremum. `*is_exact` says whether it equals min or max.
static bool read_inner(Minmax *minmax, const Node *arm, Extremum *inner, bool *is_exact) {
    arm = node_strip(arm);
    *is_exact = true;
    if (arm->kind != NODE_CONDITIONAL || !arm->children[IF_THEN])
        return extremum_of_call(arm, inner);
    const Choice choice = {
        arm->children[IF_CONDITION], {arm->children[IF_THEN], arm->children[IF_ELSE]}, arm->type};
    if (!extremum_match(minmax, &choice, inner))
        return false;
    *is_exact = is_plain(minmax, &choice, inner) && type_equal(inner->type, arm->type);
    return true;
}

// A compiler may take a call with an unassigned argument for a path that never runs.
static bool may_be_unassigned(const Node *bound, const Node *condition) {
    FOR_EACH_NODE (node, bound) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol_is_private(symbol) &&
            !symbol->declaration->children[VARIABLE_INITIALIZER] && !effects_sole_value(symbol) &&
            !effects_mentions(condition, symbol))
            return true;
    }
    return false;
}

// The tests around the whole choice count, but its own condition does not.
static bool may_overflow_outside(const Minmax *minmax, const Node *bound, const Node *condition) {
    Ranges *ranges = minmax->ranges;
    FOR_EACH_NODE (node, bound)
        if (symbol_is_private(node->symbol) && effects_mentions(condition, node->symbol))
            ranges = ranges_create_unguarded(minmax->cx, minmax->run->function);
    return overflow_find(minmax->cx, ranges, bound, condition).count > 0;
}

bool clamp_match(Minmax *minmax, const Choice *choice, Node **clamp) {
    for (int side = 0; side < 2; side++) {
        Extremum inner, outer;
        bool is_exact = false;
        if (!read_inner(minmax, choice->arms[side], &inner, &is_exact))
            continue;
        for (int i = 0; i < 2; i++) {
            Node *value = inner.operands[i];
            Choice flat = *choice;
            flat.arms[side] = value;
            if (!extremum_match(minmax, &flat, &outer) || outer.is_min == inner.is_min)
                continue;
            // The inner bound comes out from under the condition.
            const bool is_legal = is_exact && is_plain(minmax, &flat, &outer) &&
                                  effects_is_harmless(inner.operands[!i]) &&
                                  !may_be_unassigned(inner.operands[!i], choice->condition);
            *clamp = is_legal ? build_clamp(minmax, value, limit_of(&inner, value),
                                            limit_of(&outer, value), choice->condition)
                              : NULL;
            if (*clamp && may_overflow_outside(minmax, inner.operands[!i], choice->condition)) {
                pass_declined(minmax->run, inner.operands[!i],
                              "a clamp would always compute this bound, which may overflow");
                *clamp = NULL;
            }
            return true;
        }
    }
    return false;
}

// ---- Calls beside each other ----

static bool is_new(const Node *first, const Node *second) {
    return (node_strip(first)->flags | node_strip(second)->flags) & NODE_FRESH;
}

// The clamp that applies `outer` to the result of the call `inner`, or NULL.
static Node *join(Minmax *minmax, const Node *inner, Limit outer, const Node *outer_call) {
    Extremum first;
    if (!extremum_of_call(inner, &first) || !is_new(inner, outer_call) ||
        !spelling_is_free(minmax->cx, inner) || !spelling_is_free(minmax->cx, outer_call))
        return NULL;
    for (int i = 0; i < 2; i++) {
        Node *value = first.operands[i];
        Node *clamp = build_clamp(minmax, value, limit_of(&first, value), outer, inner);
        if (clamp)
            return clamp;
    }
    return NULL;
}

static bool join_nested(Minmax *minmax, Node *call, const Extremum *outer) {
    for (int i = 0; i < 2; i++) {
        Node *clamp = join(minmax, outer->operands[i], limit_of(outer, outer->operands[i]), call);
        if (clamp) {
            pass_applied(minmax->run, call, "min and max joined into clamp");
            edit_replace(minmax->cx, call, clamp);
            return true;
        }
    }
    return false;
}

static void join_with_previous(Minmax *minmax, const Node *call, const Extremum *outer) {
    Node *statement = node_statement(call);
    if (statement->kind != NODE_EXPRESSION || statement->parent->kind != NODE_BLOCK ||
        node_index(statement) == 0)
        return;
    Node *previous = statement->parent->children[node_index(statement) - 1];
    const Node *second = statement_assignment(statement);
    const Node *first = previous->kind == NODE_EXPRESSION ? statement_assignment(previous) : NULL;
    if (!first || !second || second->children[RIGHT] != call ||
        !pass_may_edit(minmax->run, previous))
        return;
    const Node *target = second->children[LEFT];
    const int at = node_equal(outer->operands[1], target);
    const Limit limit = limit_of(outer, outer->operands[at]);
    if (!node_equal(outer->operands[at], target) || !node_equal(first->children[LEFT], target) ||
        !type_equal(target->type, outer->type) || effects_within_target(minmax->cx, target) ||
        !store_is_steady(target, target) || !effects_is_invariant(limit.bound, previous))
        return;
    Node *clamp = join(minmax, first->children[RIGHT], limit, call);
    if (!clamp)
        return;
    pass_applied(minmax->run, statement, "min and max joined into clamp");
    edit_replace(minmax->cx, first->children[RIGHT], clamp);
    edit_remove(minmax->cx, statement);
}

void clamp_join_pairs(Minmax *minmax) {
    const Nodes calls = node_collect(minmax->cx, minmax->run->function, NODE_CALL);
    for (size_t i = calls.count; i-- > 0;) {
        Node *call = calls.items[i];
        Extremum outer;
        if (extremum_of_call(call, &outer) && node_is_live(call) &&
            pass_may_edit(minmax->run, call) && !join_nested(minmax, call, &outer))
            join_with_previous(minmax, call, &outer);
    }
}
