// Recognises a choice between the operands of its own comparison, and finds the built-in that gives
// the same bits.
#include "passes/rewrite/compose.h"
#include "passes/transform/minmax/minmax.h"

// ---- Find ----

static bool is_constant_in(const Node *node, const Type *type, Value *result) {
    Value value;
    return type_is_arithmetic(node->type) && type_is_arithmetic(type_lane(type)) &&
           constant_evaluate(node, NULL, &value) && value_convert(value, type_lane(type), result);
}

// Whether the constant comes back unchanged from `type`.
static bool is_exact_in(const Node *node, const Type *type) {
    Value there, back, own;
    return is_constant_in(node, type, &there) && is_constant_in(node, node->type, &own) &&
           value_convert(there, own.type, &back) && back.integer == own.integer &&
           back.real == own.real;
}

// `x < 0.5` needs no doubles.
static const Type *compared_type(Context *cx, const Node *left, const Node *right) {
    if (type_is_floating(left->type) && type_is_floating(right->type)) {
        if (is_exact_in(right, left->type) && type_bits(left->type) < type_bits(right->type))
            return type_unqualified(cx, left->type);
        if (is_exact_in(left, right->type) && type_bits(right->type) < type_bits(left->type))
            return type_unqualified(cx, right->type);
    }
    return type_common(cx, left->type, right->type);
}

static bool stands_for(const Node *arm, const Node *operand, const Type *compared) {
    arm = node_strip(arm);
    if (node_equal(arm, operand))
        return true;
    if (arm->kind == NODE_CAST && type_equal(arm->type, compared))
        return node_equal(arm->children[CAST_OPERAND], operand) &&
               !expression_spreads_bool(operand, compared);
    Value first, second, equal;
    return is_constant_in(arm, compared, &first) && is_constant_in(operand, compared, &second) &&
           value_binary(OP_EQUAL, first, second, &equal) && value_is_true(equal);
}

// Whether the arm is `operand + step`, for a step of 1 or -1, and that does not wrap.
static bool is_next_to(Minmax *minmax, const Node *arm, const Node *operand, int step,
                       const Type *compared) {
    arm = node_strip(arm);
    Value near, far;
    int64_t one = 0;
    if (!type_is_integer(compared))
        return false;
    if (is_constant_in(arm, compared, &near) && is_constant_in(operand, compared, &far))
        return range_fits((Range){far.integer, far.integer}, compared) &&
               range_fits((Range){near.integer, near.integer}, compared) &&
               near.integer == far.integer + step;
    if (!node_is_binary(arm, step > 0 ? OP_ADD : OP_SUBTRACT) || !type_equal(arm->type, compared) ||
        !node_equal(arm->children[LEFT], operand) ||
        !constant_integer(arm->children[RIGHT], &one) || one != 1)
        return false;
    const Range range = range_of(minmax->ranges, operand);
    return range_fits(range, compared) &&
           range_fits((Range){range.least + step, range.most + step}, compared);
}

// A comparison as `low < high` or `low <= high`, with the arm for either outcome.
typedef struct Ordering {
    Node *low, *high;
    bool is_strict;
    Node *if_so, *if_not;
} Ordering;

static bool read_ordering(const Choice *choice, Ordering *result) {
    const Node *test = node_strip(choice->condition);
    bool is_negated = false;
    for (; node_is_unary(test, OP_NOT); test = node_strip(test->children[OPERAND]))
        is_negated = !is_negated;
    if (!expression_is_comparison(test) || test->op == OP_EQUAL || test->op == OP_NOT_EQUAL)
        return false;
    const bool is_mirrored = test->op == OP_GREATER || test->op == OP_GREATER_EQUAL;
    *result = (Ordering){test->children[is_mirrored], test->children[!is_mirrored],
                         test->op == OP_LESS || test->op == OP_GREATER, choice->arms[is_negated],
                         choice->arms[!is_negated]};
    return true;
}

// In `x >= w ? w - 1 : x`, the only w for which w - 1 overflows takes that arm, which is undefined.
static bool overflows_anyway(const Node *arm, const Node *operand, int step, const Node *taken,
                             const Type *compared) {
    int64_t one = 0;
    const Node *sum = node_strip(arm);
    return arm == taken && type_is_signed(compared) && type_equal(sum->type, compared) &&
           node_is_binary(sum, step > 0 ? OP_ADD : OP_SUBTRACT) &&
           node_equal(sum->children[LEFT], operand) &&
           constant_integer(sum->children[RIGHT], &one) && one == 1;
}

// Between integers, `a < b` is also `a <= b - 1` and `a + 1 <= b`; and `a <= b` is `a < b + 1`.
static bool arms_match(Minmax *minmax, const Ordering *order, const Node *for_low,
                       const Node *for_high, const Type *compared) {
    const bool has_low = stands_for(for_low, order->low, compared);
    const bool has_high = stands_for(for_high, order->high, compared);
    if (has_low == has_high)
        return has_low;
    const Node *arm = has_low ? for_high : for_low, *operand = has_low ? order->high : order->low;
    const int step = has_low == order->is_strict ? -1 : 1;
    const Node *at_limit = order->is_strict ? order->if_not : order->if_so;
    return is_next_to(minmax, arm, operand, step, compared) ||
           overflows_anyway(arm, operand, step, at_limit, compared);
}

static bool is_comparable(const Type *type) {
    return type_is_arithmetic(type_lane(type)) || type->kind == TYPE_UNKNOWN;
}

bool extremum_match(Minmax *minmax, const Choice *choice, Extremum *result) {
    Ordering order;
    if (!read_ordering(choice, &order) || !is_comparable(order.low->type) ||
        !is_comparable(order.high->type) || !is_comparable(choice->type))
        return false;
    const Type *compared = compared_type(minmax->cx, order.low, order.high);
    const bool is_min = arms_match(minmax, &order, order.if_so, order.if_not, compared);
    if (!is_min && !arms_match(minmax, &order, order.if_not, order.if_so, compared))
        return false;
    // In the order of the comparison, except that a bound comes last.
    Node *for_low = is_min ? order.if_so : order.if_not,
         *for_high = is_min ? order.if_not : order.if_so;
    Node *first = node_index(order.low) == LEFT ? for_low : for_high;
    Node *second = first == for_low ? for_high : for_low;
    Value value;
    const bool exchanges = type_width(first->type) < type_width(second->type) ||
                           is_constant_in(first, first->type, &value);
    *result = (Extremum){
        is_min, {exchanges ? second : first, exchanges ? first : second}, order.if_not, compared};
    return true;
}

bool extremum_of_call(const Node *call, Extremum *result) {
    call = node_strip(call);
    if (!call_is(call, "min") && !call_is(call, "max"))
        return false;
    *result = (Extremum){call_is(call, "min"),
                         {call->children[1], call->children[2]},
                         call->children[2],
                         call->type};
    return true;
}

// ---- Check ----

// Whether going through `middle` on the way to `type` leaves the arm's value as it would be.
static bool survives(Minmax *minmax, const Node *arm, const Type *middle, const Type *type) {
    const Type *from = type_lane(arm->type), *through = type_lane(middle), *to = type_lane(type);
    if (type_equal(from, through) || type_equal(through, to))
        return true;
    if (type_is_floating(from))
        return type_is_floating(through) &&
               (type_bits(from) <= type_bits(through) || is_exact_in(arm, through));
    const Range range = range_of(minmax->ranges, arm);
    if (type_is_floating(through))
        return type_bits(through) >= 32 && range.least >= -(1 << 24) && range.most <= 1 << 24;
    return range_fits(range, through) ||
           (type_is_integer(to) && to->kind != TYPE_BOOL && type_bits(to) <= 32);
}

static bool is_device_dependent(const Type *type, const Extremum *extremum) {
    if (type->is_enum)
        return true;
    // long and size_t meet in a type that is signed on some devices only.
    for (int i = 0; i < 2 && type_is_integer(type); i++) {
        const Type *own = extremum->operands[i]->type, *other = extremum->operands[!i]->type;
        if (own->has_device_width && !other->has_device_width && type_is_integer(other) &&
            (type_bits(other) == 64 || (type_is_signed(own) && other->kind == TYPE_UINT)))
            return true;
    }
    return false;
}

static const char *find_obstacle(Minmax *minmax, const Choice *choice, const Extremum *extremum) {
    const Effects effects = effects_of(choice->condition); // the arms only repeat its operands
    if (effects & EFFECTS_SIDE)
        return string_format(minmax->cx, "an operand holds %s",
                             effects_describe(effects & EFFECTS_SIDE));
    if (extremum->type->kind == TYPE_UNKNOWN || choice->type->kind == TYPE_UNKNOWN ||
        !type_is_arithmetic(type_lane(extremum->operands[0]->type)) ||
        !type_is_arithmetic(type_lane(extremum->operands[1]->type)))
        return "the type of an operand is not known, as for a name that the host will supply";
    if (is_device_dependent(extremum->type, extremum))
        return "the type of the comparison differs between compilers";
    if (type_width(extremum->type) != type_width(choice->type))
        return "the result and the comparison have different vector widths";
    for (int i = 0; i < 2; i++)
        if (!survives(minmax, extremum->operands[i], extremum->type, choice->type))
            return string_format(minmax->cx,
                                 "one of the two values would change when it is converted to %s",
                                 type_spell(minmax->cx, extremum->type, ""));
    return NULL;
}

bool extremum_check(Minmax *minmax, const Choice *choice, const Extremum *extremum,
                    const Node *at) {
    const char *obstacle = find_obstacle(minmax, choice, extremum);
    if (obstacle && at)
        pass_declined(minmax->run, at, "%s", obstacle);
    return !obstacle;
}

bool extremum_zeros_matter(Minmax *minmax, const Node *first, const Node *second) {
    const unsigned left = range_float_classes(minmax->ranges, first);
    const unsigned right = range_float_classes(minmax->ranges, second);
    return !minmax->cx->options->no_signed_zeros &&
           (((left & FLOAT_POSITIVE_ZERO) && (right & FLOAT_NEGATIVE_ZERO)) ||
            ((left & FLOAT_NEGATIVE_ZERO) && (right & FLOAT_POSITIVE_ZERO)));
}

static void decline_float(Minmax *minmax, const Node *at, const char *builtin, bool for_nan,
                          bool for_zeros) {
    if (for_nan && for_zeros)
        pass_needs_flag(minmax->run, at, "-cl-fast-relaxed-math",
                        "%s could differ for NaN, infinities and the sign of zero", builtin);
    else if (for_nan)
        pass_needs_flag(minmax->run, at, "-cl-finite-math-only",
                        "%s could differ for NaN and infinities", builtin);
    else
        pass_needs_flag(minmax->run, at, "-cl-no-signed-zeros",
                        "%s could differ in the sign of zero", builtin);
}

// min is undefined for NaN and infinities. fmin prefers a number to NaN, as the choice does only if
// the NaN is in the arm that it then skips. Neither says which of two zeros it returns.
static const char *exact_builtin(Minmax *minmax, const Extremum *extremum, const Node *at) {
    const char *plain = extremum->is_min ? "min" : "max";
    if (!type_is_floating(type_lane(extremum->type)))
        return plain;
    const BuildOptions *options = minmax->cx->options;
    const Node *other = extremum->operands[extremum->operands[0] == extremum->unordered];
    const unsigned kept = range_float_classes(minmax->ranges, extremum->unordered);
    const unsigned skipped = range_float_classes(minmax->ranges, other);
    const bool zeros_matter = extremum_zeros_matter(minmax, extremum->unordered, other);
    const bool is_finite =
        options->finite_math || (type_lane(extremum->type)->kind != TYPE_HALF &&
                                 !((kept | skipped) & (FLOAT_NAN | FLOAT_INFINITE)));
    if (is_finite && !zeros_matter)
        return plain;
    // On a CPU, fmin takes several instructions where the select takes one.
    if (!zeros_matter && !(kept & FLOAT_NAN) && step_integer(minmax->run->step, "fmin"))
        return extremum->is_min ? "fmin" : "fmax";
    if (at)
        decline_float(minmax, at, plain, !is_finite, zeros_matter);
    return NULL;
}

static const char *call_obstacle(Minmax *minmax, const Extremum *extremum, const char *builtin) {
    if (!minmax_can_call(minmax, builtin))
        return string_format(
            minmax->cx,
            "the file's own '%s' hides the built-in; remove it, or give it another name", builtin);
    const bool is_literal_double = extremum->type->kind == TYPE_DOUBLE &&
                                   !expression_needs_double(extremum->operands[0]) &&
                                   !expression_needs_double(extremum->operands[1]);
    return is_literal_double ? REMARK_LITERAL_DOUBLE : NULL;
}

const char *extremum_builtin(Minmax *minmax, const Extremum *extremum, const Node *at) {
    const char *builtin = exact_builtin(minmax, extremum, at);
    const char *obstacle = builtin ? call_obstacle(minmax, extremum, builtin) : NULL;
    if (obstacle && at)
        pass_declined(minmax->run, at, "%s", obstacle);
    return obstacle ? NULL : builtin;
}

// ---- Rewrite ----

Node *extremum_build(Minmax *minmax, const Extremum *extremum, const char *builtin) {
    Context *cx = minmax->cx;
    Nodes arguments = {0};
    for (int i = 0; i < 2; i++) {
        Node *operand = spelling_bare(cx, extremum->operands[i]);
        const bool is_scalar_bound = i == 1 && operand->type->kind != TYPE_VECTOR;
        VECTOR_PUSH(cx, &arguments,
                    build_conversion(
                        cx, is_scalar_bound ? type_lane(extremum->type) : extremum->type, operand));
    }
    return build_builtin_call(cx, builtin, &arguments);
}

// Whether `?:` would give an arm another value than converting it to the choice's type does.
static bool arms_need_conversion(Minmax *minmax, const Choice *choice) {
    Node *const *arms = choice->arms;
    // An assignment takes any scalar to a vector, and ?: only one that ranks no higher than a lane.
    if (choice->type->kind == TYPE_VECTOR)
        return true;
    const Type *common = type_common(minmax->cx, arms[0]->type, arms[1]->type);
    return !common || type_is_floating(common) != type_is_floating(choice->type) ||
           (type_is_floating(common) && !type_equal(common, choice->type)) ||
           !survives(minmax, arms[0], common, choice->type) ||
           !survives(minmax, arms[1], common, choice->type);
}

Node *choice_build(Minmax *minmax, const Choice *choice) {
    Context *cx = minmax->cx;
    Node *arms[2] = {choice->arms[0], choice->arms[1]};
    const bool needs_conversion = arms_need_conversion(minmax, choice);
    for (int i = 0; i < 2 && needs_conversion; i++)
        arms[i] = build_conversion(cx, choice->type, arms[i]);
    return quote_expression(cx, "$1 ? $2 : $3", choice->condition, arms[0], arms[1]);
}
