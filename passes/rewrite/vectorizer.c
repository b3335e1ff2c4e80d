// An expression for all lanes at once. Vectors neither promote nor convert their operands, and
// their truth is -1, so what C did silently is spelled out:
//
//     (src[i] * gain) >> 8        (convert_int4(vload4(0, &src[i])) * gain) >> 8
//     x > 0 ? x : exp(x)          x > 0 ? x : (float4)(exp(x.s0), exp(x.s1), exp(x.s2), exp(x.s3))
//
// A lane's own vectors lie side by side: two float4 make one float8.
#include "passes/rewrite/vectorizer.h"

#include <string.h>

#include "frontend/support/text.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/overflow.h"
#include "passes/framework/annotation.h"

static const Type *wide_type(const Vectorizer *vectorizer, const Type *type) {
    return vectorizer->source->wide_type(vectorizer, type);
}

static bool differs(const Vectorizer *vectorizer, const Node *expression) {
    return vectorizer->source->differs(vectorizer, expression);
}

static bool has_form(const Vectorizer *vectorizer, const Node *expression) {
    return vectorizer->source->has_form(vectorizer, expression);
}

static void count_operation(const Vectorizer *vectorizer) {
    if (vectorizer->operations)
        ++*vectorizer->operations;
}

const Type *vectorizer_operands_type(Context *cx, const Node *binary) {
    return type_common(cx, binary->children[LEFT]->type, binary->children[RIGHT]->type);
}

const Type *vectorizer_argument_type(Context *cx, const Node *call, uint32_t index) {
    const Type *type = call_parameter_type(cx, call, index - 1);
    if (!type || !type_is_arithmetic(type_lane(type)) || type->kind == TYPE_BOOL)
        return NULL;
    return type_vector(cx, type_unqualified(cx, type_lane(type)), type_width(call->type));
}

static bool is_sum(const Node *node) {
    return node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT);
}

// The components `picks` of each lane, where a lane has `width` of them.
static Node *pick(const Vectorizer *vectorizer, Node *vector, int width, const int *picks,
                  int count) {
    Text swizzle = {0};
    text_put(vectorizer->cx, &swizzle, "s");
    for (int lane = 0; lane < vectorizer->width; lane++)
        for (int i = 0; i < count; i++)
            text_printf(vectorizer->cx, &swizzle, "%x", (unsigned)(lane * width + picks[i]));
    return build_member(vectorizer->cx, vector, text_string(&swizzle));
}

Node *vectorizer_swizzle(const Vectorizer *vectorizer, Node *vector, const Node *member) {
    int picks[SIMD_MAX_LANES];
    const int count = swizzle_lanes(member, picks);
    return pick(vectorizer, vector, type_width(member->children[OPERAND]->type), picks, count);
}

// To the wide form of `type`; where a lane had a scalar and needs a vector, it is repeated.
static Node *converted(const Vectorizer *vectorizer, Node *vector, const Type *type) {
    const Type *wide = wide_type(vectorizer, type);
    const int width = type_width(vector->type);
    vector =
        build_conversion(vectorizer->cx, type_vector(vectorizer->cx, wide->element, width), vector);
    return width == wide->length
               ? vector
               : pick(vectorizer, vector, 1, (int[SIMD_MAX_LANES]){0}, type_width(type));
}

static Node *splat(const Vectorizer *vectorizer, const Node *expression, const Type *type) {
    Context *cx = vectorizer->cx;
    const Type *wide = wide_type(vectorizer, type);
    Node *value = vectorizer->source->shared(vectorizer, node_strip(expression));
    if (!expression_is_scalar(value)) {
        int picks[SIMD_MAX_LANES];
        for (int i = 0; i < type_width(type); i++)
            picks[i] = i;
        return pick(vectorizer, value, 0, picks, type_width(type));
    }
    if (value->type->kind == TYPE_UNKNOWN)
        value = build_conversion(cx, type_unqualified(cx, type), value);
    if (!expression_is_scalar(value))
        return splat(vectorizer, value, type);
    // A driver may take `(int4)(flag)` for a cast, which makes true -1.
    if (value->type->kind == TYPE_BOOL)
        value = build_conversion(cx, wide->element, value);
    Nodes elements = {0};
    VECTOR_PUSH(cx, &elements, value);
    return build_vector(cx, wide, &elements);
}

// Drivers fuse a product with the sum that it feeds, but only at the same width.
static Node *widened_product(const Vectorizer *vectorizer, const Node *expression) {
    const Node *node = node_strip(expression);
    const Node *operand = contraction_operand_of_same_type(node);
    if (node->kind == NODE_UNARY)
        return build_unary(vectorizer->cx, node->op, widened_product(vectorizer, operand));
    if (operand)
        return widened_product(vectorizer, operand);
    if (differs(vectorizer, node))
        return vectorizer_value(vectorizer, node, node->type);
    Node *product = build_binary(
        vectorizer->cx, OP_MULTIPLY, vectorizer_value(vectorizer, node->children[LEFT], node->type),
        vectorizer_operand(vectorizer, node->children[RIGHT], node->type, false));
    product->flags |= node->flags & NODE_CONTRACTION;
    return product;
}

Node *vectorizer_operand(const Vectorizer *vectorizer, const Node *expression, const Type *type,
                         bool is_summand) {
    const Type *own = expression->type;
    if (is_summand && contraction_product_of_same_type(expression) && type_equal(own, type))
        return widened_product(vectorizer, expression);
    if (differs(vectorizer, expression) || !type_is_arithmetic(own))
        return vectorizer_value(vectorizer, expression, type);
    Node *value = vectorizer->source->shared(vectorizer, expression);
    const bool is_ranked = !own->is_enum && !own->has_device_width && own->kind != TYPE_BOOL &&
                           own->kind <= type_lane(type)->kind;
    return is_ranked
               ? value
               : build_conversion(vectorizer->cx, wide_type(vectorizer, type)->element, value);
}

static Node *binary_form(const Vectorizer *vectorizer, const Node *node, const Type *type) {
    const bool is_shift = node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT;
    const Node *left = node->children[LEFT];
    Node *first = is_shift ? vectorizer_value(vectorizer, left, type)
                           : vectorizer_operand(vectorizer, left, type, is_sum(node));
    Node *second = vectorizer_operand(vectorizer, node->children[RIGHT], type, is_sum(node));
    Node *binary = build_binary(vectorizer->cx, node->op, first, second);
    binary->flags |= node->flags & (NODE_CONTRACTION | NODE_SPECULATED);
    return binary;
}

static const char *wide_call_name(const Vectorizer *vectorizer, const Node *call) {
    const BuiltinFamily family = call_builtin(call)->family;
    const char *name = call_name(call);
    if (family != BUILTIN_CONVERT && family != BUILTIN_REINTERPRET)
        return name;
    const char *type = strchr(name, '_') + 1;
    return string_format(vectorizer->cx, "%.*s%s%s", (int)(type - name), name,
                         type_builtin_name(vectorizer->cx, wide_type(vectorizer, call->type)),
                         type + strcspn(type, "_"));
}

// A scalar bound is spread too, though min() and its kin would take it: Oclgrind gets those wrong.
static Node *call_form(const Vectorizer *vectorizer, const Node *call) {
    Context *cx = vectorizer->cx;
    const bool tests_for_zero =
        call_builtin(call)->family == BUILTIN_SELECT && expression_is_scalar(call);
    Nodes arguments = {0};
    for (uint32_t i = 1; i < call->count; i++) {
        const Node *given = call->children[i];
        Node *argument =
            i == 3 && tests_for_zero
                ? vectorizer_mask_for(vectorizer, vectorizer_mask(vectorizer, given), call->type)
                : vectorizer_value(vectorizer, given,
                                   vectorizer_argument_type(vectorizer->cx, call, i));
        VECTOR_PUSH(cx, &arguments, argument);
    }
    return build_builtin_call(cx, wide_call_name(vectorizer, call), &arguments);
}

static Node *conditional_form(const Vectorizer *vectorizer, const Node *node) {
    const Node *test = node->children[IF_CONDITION];
    Vectorizer arms = *vectorizer;
    Node *choice = NULL;
    if (!expression_is_scalar(test)) {
        choice = vectorizer_value(vectorizer, test, test->type);
    } else if (differs(vectorizer, test)) {
        choice = vectorizer_mask_for(vectorizer, vectorizer_mask(vectorizer, test), node->type);
        vectorizer->source->speculate(vectorizer, node->children[IF_THEN], test);
        vectorizer->source->speculate(vectorizer, node->children[IF_ELSE], test);
    } else {
        choice = vectorizer->source->shared(vectorizer, test);
        arms.is_conditional = true;
    }
    Node *then = vectorizer_value(&arms, node->children[IF_THEN], node->type);
    Node *otherwise = vectorizer_value(&arms, node->children[IF_ELSE], node->type);
    return quote_expression(vectorizer->cx, "$1 ? $2 : $3", choice, then, otherwise);
}

// Whether it is 1 or 0 for a scalar, where its vector form gives -1 or 0.
static bool is_truth(const Node *node) {
    const Builtin *builtin = call_builtin(node);
    return expression_is_truth(node) || (builtin && builtin->family == BUILTIN_RELATIONAL);
}

Node *vectorizer_mask_for(const Vectorizer *vectorizer, Node *mask, const Type *type) {
    const Type *lane = type_integer(type_bits(wide_type(vectorizer, type)->element), true);
    return converted(vectorizer, mask, type_vector(vectorizer->cx, lane, type_width(type)));
}

Node *vectorizer_mask(const Vectorizer *vectorizer, const Node *test) {
    Context *cx = vectorizer->cx;
    const Type *integer = type_basic(TYPE_INT);
    Node *node = node_strip(test);
    if (!is_truth(node))
        node = build_binary(cx, OP_NOT_EQUAL, node, build_int(cx, 0));
    if (node->type->kind == TYPE_UNKNOWN)
        node = build_conversion(cx, integer, node);
    if (!differs(vectorizer, node))
        return build_unary(cx, OP_NEGATE, splat(vectorizer, node, integer));
    if (node->kind == NODE_CAST || !has_form(vectorizer, node))
        return build_unary(cx, OP_NEGATE, vectorizer->source->gather(vectorizer, node, integer));
    count_operation(vectorizer);
    if (node->kind == NODE_CALL)
        return call_form(vectorizer, node);
    if (node->kind == NODE_UNARY)
        return build_unary(cx, OP_NOT, vectorizer_mask(vectorizer, node->children[OPERAND]));
    if (!expression_is_logical(node))
        return binary_form(vectorizer, node, vectorizer_operands_type(vectorizer->cx, node));
    if (expression_is_scalar(node))
        vectorizer->source->speculate(vectorizer, node->children[RIGHT], node->children[LEFT]);
    Node *left =
        vectorizer_mask_for(vectorizer, vectorizer_mask(vectorizer, node->children[LEFT]), integer);
    Node *right = vectorizer_mask_for(vectorizer,
                                      vectorizer_mask(vectorizer, node->children[RIGHT]), integer);
    return build_binary(cx, node->op, left, right);
}

static Node *operation_form(const Vectorizer *vectorizer, const Node *node) {
    if (is_truth(node) && expression_is_scalar(node))
        return build_unary(
            vectorizer->cx, OP_NEGATE,
            vectorizer_mask_for(vectorizer, vectorizer_mask(vectorizer, node), node->type));
    if (node->kind == NODE_CAST || node->kind == NODE_VECTOR)
        return vectorizer_value(vectorizer, node->children[CAST_OPERAND], node->type);
    if (node->kind == NODE_MEMBER) {
        const Node *base = node->children[OPERAND];
        return vectorizer_swizzle(vectorizer, vectorizer_value(vectorizer, base, base->type), node);
    }
    count_operation(vectorizer);
    if (node->kind == NODE_BINARY)
        return binary_form(vectorizer, node,
                           is_truth(node) ? vectorizer_operands_type(vectorizer->cx, node)
                                          : node->type);
    if (node->kind != NODE_UNARY)
        return node->kind == NODE_CALL ? call_form(vectorizer, node)
                                       : conditional_form(vectorizer, node);
    const Node *operand = node->children[OPERAND];
    Node *unary = build_unary(
        vectorizer->cx, node->op,
        vectorizer_value(vectorizer, operand, is_truth(node) ? operand->type : node->type));
    unary->flags |= node->flags & NODE_SPECULATED;
    return unary;
}

// The operand of a promotion from `type`, or the expression itself.
static const Node *unpromoted(const Vectorizer *vectorizer, const Node *expression,
                              const Type *type) {
    const Node *node = node_strip(expression);
    const bool promotes = node->kind == NODE_CAST && type_equal(node->type, type_promoted(type)) &&
                          has_form(vectorizer, node);
    return promotes ? node_strip(node->children[CAST_OPERAND]) : node;
}

// min() or max() of two narrow values, wanted in their own type, needs no detour through int.
static Node *narrow_extreme(const Vectorizer *vectorizer, const Node *call, const Type *type) {
    if (!(call_is(call, "min") || call_is(call, "max")) || !type_is_integer(type) ||
        type_bits(type) >= 32 || call->type->kind != TYPE_INT || !has_form(vectorizer, call))
        return NULL;
    Nodes arguments = {0};
    for (uint32_t i = 1; i < call->count; i++)
        if (!type_equal(unpromoted(vectorizer, call->children[i], type)->type, type))
            return NULL;
    for (uint32_t i = 1; i < call->count; i++)
        VECTOR_PUSH(
            vectorizer->cx, &arguments,
            vectorizer_value(vectorizer, unpromoted(vectorizer, call->children[i], type), type));
    count_operation(vectorizer);
    return build_builtin_call(vectorizer->cx, call_name(call), &arguments);
}

Node *vectorizer_value(const Vectorizer *vectorizer, const Node *expression, const Type *type) {
    const Node *node = node_strip(expression);
    if (type->kind == TYPE_BOOL && node->type->kind != TYPE_BOOL)
        return build_unary(
            vectorizer->cx, OP_NEGATE,
            vectorizer_mask_for(vectorizer, vectorizer_mask(vectorizer, node), type));
    if (!differs(vectorizer, node))
        return splat(vectorizer, node, type);
    Node *vector = narrow_extreme(vectorizer, node, type);
    vector = vector ? vector : vectorizer->source->leaf(vectorizer, node, type);
    return converted(vectorizer, vector ? vector : operation_form(vectorizer, node), type);
}

void vectorizer_settle(Context *cx, const Node *root) {
    Nodes operations = {0};
    FOR_EACH_NODE (node, root) {
        if ((node->flags & NODE_SPECULATED) && overflow_is_conceivable(cx, node) &&
            overflow_is_avoidable(cx, node))
            VECTOR_PUSH(cx, &operations, node);
        node->flags &= (uint16_t)~NODE_SPECULATED;
    }
    overflow_make_unsigned(cx, &operations);
}
