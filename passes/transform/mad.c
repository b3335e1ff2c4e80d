// mad: a floating-point product that feeds a sum becomes a call to mad.
//
//     y = a * x + b;          y = mad(a, x, b);
//     sum -= w * v;           sum = mad(-w, v, sum);
//
// mad may round in any way, so this is legal only if:
//   - the options allow it, and no `#pragma OPENCL FP_CONTRACT OFF` is in force;
//   - the product is computed in the sum's own type;
//   - the target of += or -= can be written twice, and an addend on the left can move last;
//   - a sum of doubles has them from more than its literals;
//   - the sum is no constant expression, since a call would be none.
#include "passes/analysis/contraction.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/spelling.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/compose.h"

typedef struct Sum {
    Node *node; // a BINARY or an ASSIGN
    Node *product, *addend;
    bool negates_product, negates_addend;
} Sum;

// ---- Find ----

static bool is_product(const Node *term, const Type *type) {
    Value value;
    term = node_strip(term);
    return contraction_product(term) == term && type_equal(term->type, type) &&
           !constant_evaluate(term, NULL, &value);
}

static bool read_sum(Node *node, Sum *sum) {
    if (!type_is_floating(type_lane(node->type)))
        return false;
    Node *left = node->children[LEFT], *right = node->children[RIGHT];
    const bool subtracts = node->op == OP_SUBTRACT;
    if (is_product(left, node->type))
        *sum = (Sum){node, node_strip(left), right, .negates_addend = subtracts};
    else if (is_product(right, node->type))
        *sum = (Sum){node, node_strip(right), left, .negates_product = subtracts};
    else
        return false;
    return true;
}

// ---- Check ----

static bool lies_in_function(const Context *cx, const Pragma *pragma) {
    FOR_EACH_CHILD (item, cx->unit)
        if (item->span.first < pragma->before && pragma->before <= item->span.last)
            return true;
    return false;
}

// A pragma within a function ends with its block.
static bool forbids_contraction(const Context *cx, const Node *function) {
    bool is_off = false;
    FOR_EACH (pragma, &cx->tokens->pragmas)
        if (pragma->before <= function->span.first &&
            (strstr(pragma->text, "FP_CONTRACT") || strstr(pragma->text, "fp contract")) &&
            !lies_in_function(cx, pragma))
            is_off = strstr(pragma->text, "OFF") || strstr(pragma->text, "off");
    return is_off;
}

// In `c + a * b` the addend runs first, and in mad(a, b, c) last.
static bool changes_order(const Sum *sum) {
    if (sum->node->kind == NODE_ASSIGN || sum->addend != sum->node->children[LEFT])
        return false;
    const Effects addend = effects_of(sum->addend), product = effects_of(sum->product);
    return addend && product && ((addend | product) & EFFECTS_SIDE);
}

static bool check(PassRun *run, const Sum *sum) {
    if (!run->cx->options->mad_enable)
        return pass_needs_flag(run, sum->node, "-cl-mad-enable", "mad may round differently");
    if (forbids_contraction(run->cx, run->function))
        return pass_declined(run, sum->node, "FP_CONTRACT is off");
    const Effects effects =
        sum->node->kind == NODE_ASSIGN ? effects_within_target(run->cx, sum->addend) : 0;
    if (effects)
        return pass_declined(run, sum->node, "the target of the assignment holds %s",
                             effects_describe(effects));
    if (changes_order(sum))
        return pass_declined(run, sum->node, "the addend must run before the product");
    if (sum->node->type->kind == TYPE_DOUBLE && !expression_needs_double(sum->node))
        return pass_declined(run, sum->node, "%s", REMARK_LITERAL_DOUBLE);
    return true;
}

// ---- Rewrite ----

static Node *build_argument(Context *cx, Node *operand, const Type *type, bool negates) {
    // An integer is negated only as a float, where that cannot wrap.
    Node *lane = operand->type->kind == TYPE_VECTOR
                     ? spelling_bare(cx, operand)
                     : build_conversion(cx, type_lane(type), spelling_bare(cx, operand));
    return build_conversion(cx, type, negates ? build_unary(cx, OP_NEGATE, lane) : lane);
}

static void rewrite(PassRun *run, const Sum *sum) {
    Context *cx = run->cx;
    const Type *type = sum->product->type;
    Node *call = quote_expression(
        cx, "mad($1, $2, $3)",
        build_argument(cx, sum->product->children[LEFT], type, sum->negates_product),
        build_argument(cx, sum->product->children[RIGHT], type, false),
        build_argument(cx, sum->addend, type, sum->negates_addend));
    pass_applied(run, sum->node, "a product and a sum became mad");
    if (sum->node->kind == NODE_ASSIGN)
        edit_replace(cx, sum->node, build_assign(cx, OP_NONE, sum->addend, call));
    else
        edit_replace(cx, spelling_enclosed(cx, sum->node), call);
}

static void run_mad(PassRun *run) {
    Nodes candidates = {0};
    FOR_EACH_NODE (node, run->function->children[FUNCTION_BODY])
        if (node->op == OP_ADD || node->op == OP_SUBTRACT)
            VECTOR_PUSH(run->cx, &candidates, node);
    // From the inside out, since a rewrite copies its operands.
    for (size_t i = candidates.count; i-- > 0;) {
        Sum sum;
        if (read_sum(candidates.items[i], &sum) && !expression_may_be_constant(sum.node) &&
            pass_selects(run, sum.node) && check(run, &sum))
            rewrite(run, &sum);
    }
}

const Pass pass_mad = {
    .name = "mad",
    .summary = "turns a * b + c into mad, under -cl-mad-enable",
    .run = run_mad,
};
