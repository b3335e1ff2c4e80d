// The one delicate part is the test that a whole strip is left: `j + 3 < n` can overflow, and so
// can `j < n - 3`. It always keeps the form `counter < invariant`, so that the new loop is as
// plainly counted as the old.
#include "passes/rewrite/strip.h"

#include "frontend/support/text.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/rewrite/compose.h"

enum {
    MAX_STRIP_SPAN = 1 << 24,
    MAX_SEARCHED_BLOCK = 32, // statements
};

static bool is_upward(const CountedLoop *counted) {
    return counted->counter.stride > 0;
}

static bool is_inclusive(const CountedLoop *counted) {
    return counted->comparison == OP_LESS_EQUAL || counted->comparison == OP_GREATER_EQUAL;
}

static const char *check_test(Context *cx, Ranges *ranges, const CountedLoop *counted) {
    const Type *counter = counted->counter.variable->type, *compared = counted->compared;
    Operator test = counted->comparison;
    if (!counted->bound || !type_is_integer(compared) || compared->is_enum)
        return "its test does not compare the counter with an integer";
    if (!counted->is_bound_invariant)
        return "its bound may change while it runs";
    bool looks_upward = test == OP_LESS || test == OP_LESS_EQUAL;
    if (test == OP_EQUAL || (test != OP_NOT_EQUAL && looks_upward != is_upward(counted)))
        return "its counter moves away from its bound";

    bool wraps = !type_is_signed(counter) || type_bits(counter) < 32;
    bool may_wrap_early = wraps && !type_equal(counter, compared) &&
                          (!range_fits(range_of(ranges, counted->bound), counter) ||
                           (type_is_signed(counter) && !type_is_signed(compared)));
    bool depends_on_device = type_bits(counter) == 64 &&
                             counter->has_device_width != counted->bound->type->has_device_width &&
                             type_bits(counted->bound->type) == 64;
    if (may_wrap_early || depends_on_device)
        return string_format(cx, "'%s' may wrap around before it meets its bound",
                             counted->counter.variable->name->text);
    return NULL;
}

static bool starts_at_zero(const CountedLoop *counted) {
    Value start;
    return counted->counter.start && loop_evaluate(counted->counter.start, &start) &&
           !value_is_true(start);
}

// The bound, moved `distance` toward the counter, or as far as its type goes.
static Node *retreated_bound(Context *cx, Ranges *ranges, const CountedLoop *counted,
                             int64_t distance) {
    const Type *type = counted->compared;
    Node *bound = build_conversion(cx, type, counted->bound);
    if (distance == 0)
        return bound;
    Range range = range_of(ranges, counted->bound), limits = range_of_type(type);
    bool has_room =
        range_fits(range, type) &&
        (is_upward(counted)
             ? range.least >= (type_is_signed(type) ? INT32_MIN : limits.least) + distance
             : range.most <= INT32_MAX - distance);
    if (has_room)
        return build_binary(cx, is_upward(counted) ? OP_SUBTRACT : OP_ADD, bound,
                            build_int(cx, distance));
    Node *amount = build_value(cx, value_of_integer(type, distance));
    return is_upward(counted) ? quote_expression(cx, "sub_sat($1, $2)", bound, amount)
                              : quote_expression(cx, "add_sat($1, $2)", bound, amount);
}

static Node *build_test(Context *cx, Ranges *ranges, const CountedLoop *counted, int64_t trips) {
    Node *counter = build_reference(cx, counted->counter.variable);
    int64_t stride = counted->counter.stride;
    if (stride == 1 && counted->comparison == OP_LESS && (trips & (trips - 1)) == 0 &&
        starts_at_zero(counted) && loop_trip_count(counted) < 0)
        return quote_expression(cx, "$1 < ($2 & ~$3)", counter, counted->bound,
                                build_int(cx, trips - 1));
    int64_t distance = (trips - 1) * (stride > 0 ? stride : -stride) - is_inclusive(counted);
    return build_binary(cx, stride > 0 ? OP_LESS : OP_GREATER, counter,
                        retreated_bound(cx, ranges, counted, distance));
}

static bool other_steps_see_counter(Context *cx, const CountedLoop *counted) {
    if (counted->place != UPDATE_IN_STEP)
        return false;
    Nodes steps = expression_comma_operands(cx, counted->loop->children[FOR_STEP]);
    FOR_EACH (step, &steps)
        if (*step != counted->counter.update && effects_mentions(*step, counted->counter.variable))
            return true;
    return false;
}

const char *strip_plan(Context *cx, Ranges *ranges, const CountedLoop *counted, int64_t trips,
                       Strip *result) {
    *result = (Strip){.counted = *counted, .trips = trips};
    int64_t stride = counted->counter.stride;
    if (counted->loop->kind == NODE_DO || counted->place == UPDATE_IN_CONDITION)
        return "its test does not stand alone before its body";
    if (!stride || stride * trips > MAX_STRIP_SPAN || stride * trips < -MAX_STRIP_SPAN)
        return "its counter does not advance by a small constant";
    if (other_steps_see_counter(cx, counted))
        return "its step uses the counter for more than counting";
    Effects jumps = counted->effects & (EFFECT_BREAKS | EFFECT_GOTO | EFFECTS_ENTRY);
    if (jumps)
        return string_format(cx, "its body holds %s", effects_describe(jumps));
    int64_t count = loop_trip_count(counted);
    if (count >= 0 && count % trips == 0)
        return NULL;
    const char *obstacle = check_test(cx, ranges, counted);
    if (!obstacle)
        result->test = build_test(cx, ranges, counted, trips);
    return obstacle;
}

Node *strip_counter(Context *cx, const Strip *strip, int64_t ahead) {
    Symbol *counter = strip->counted.counter.variable;
    int64_t distance = ahead * strip->counted.counter.stride;
    Node *value = compose_offset(cx, build_reference(cx, counter), distance);
    return build_conversion(cx, type_unqualified(cx, counter->type), value);
}

static Node *build_strip_loop(Context *cx, const Strip *strip, const Node *loop, Node *body) {
    int64_t distance = strip->trips * strip->counted.counter.stride;
    Node *step = build_assign(cx, distance > 0 ? OP_ADD : OP_SUBTRACT,
                              build_reference(cx, strip->counted.counter.variable),
                              build_int(cx, distance > 0 ? distance : -distance));
    Node *test = strip->test ? strip->test : loop_condition(loop);
    Node *strips = quote_statement(cx, "for (; $1; $2) $3", test, step, body);
    if (strip->hints)
        edit_set_child(cx, strips, LOOP_HINTS, strip->hints);
    return strips;
}

// Whether what the first clause declares could stand in the loop's block without meeting a
// namesake.
static bool may_widen_scope(const Node *loop, const Node *declaration) {
    const Node *block = loop->parent;
    if (block->kind != NODE_BLOCK || block->count > MAX_SEARCHED_BLOCK)
        return false;
    const Node *scope = node_is(block->parent, NODE_FUNCTION) ? block->parent : block;
    for (const Node *node = scope; node;
         node = node == loop ? node_skip(scope, node) : node_next(scope, node))
        for (uint32_t i = 1; i < declaration->count; i++)
            if (node->name == declaration->children[i]->name)
                return false;
    return true;
}

Node *strip_apply(Context *cx, const Strip *strip, Node *loop, Node *body) {
    Node *strips = build_strip_loop(cx, strip, loop, body);
    Node *init = loop_init(loop);
    // The loop over the remainder needs what the first clause declares.
    bool shares_declaration = strip->test && node_is(init, NODE_DECLARATION);
    if (init && init->kind != NODE_EMPTY && !shares_declaration)
        edit_set_child(cx, strips, FOR_INIT, init);
    if (!strip->test)
        return edit_replace(cx, loop, strips);
    if (loop->children[LOOP_HINTS])
        edit_set_child(cx, loop, LOOP_HINTS, NULL);
    if (init && init->kind != NODE_EMPTY)
        edit_remove(cx, init);
    if (!shares_declaration || may_widen_scope(loop, init)) {
        if (shares_declaration)
            edit_insert_before(cx, loop, init);
        edit_insert_before(cx, loop, strips);
        return loop;
    }
    Node *statements[] = {init, strips, loop};
    return edit_replace(cx, loop, build_block(cx, &(Nodes){statements, LENGTH_OF(statements), 0}));
}
