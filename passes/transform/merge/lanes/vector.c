// An expression for all lanes at once. Vectors neither promote nor convert their operands, and
// their truth is -1, so what C did silently is spelled out:
//
//     (src[i] * gain) >> 8        (convert_int4(vload4(0, &src[i])) * gain) >> 8
//     x > 0 ? x : exp(x)          x > 0 ? x : (float4)(exp(x.s0), exp(x.s1), exp(x.s2), exp(x.s3))
//
// An item's own vectors lie side by side: two float4 make one float8.
#include <string.h>

#include "passes/analysis/contraction.h"
#include "passes/transform/merge/lanes/lanes.h"

static bool is_sum(const Node *node) {
    return node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT);
}

// The components `picks` of each item, where an item has `width` of them.
static Node *pick(const Lanes *lanes, Node *vector, int width, const int *picks, int count) {
    Text swizzle = {0};
    text_put(lanes->cx, &swizzle, "s");
    for (int lane = 0; lane < lanes->layout->merge->width; lane++)
        for (int i = 0; i < count; i++)
            text_printf(lanes->cx, &swizzle, "%x", (unsigned)(lane * width + picks[i]));
    return build_member(lanes->cx, vector, text_string(&swizzle));
}

static Node *pick_member(const Lanes *lanes, Node *vector, const Node *member) {
    int picks[SIMD_MAX_LANES];
    const int count = swizzle_lanes(member, picks);
    return pick(lanes, vector, type_width(member->children[OPERAND]->type), picks, count);
}

static Node *reversed(const Lanes *lanes, Node *vector) {
    const char *swizzle = &"fedcba9876543210"[16 - lanes->layout->merge->width];
    return build_member(lanes->cx, vector, string_format(lanes->cx, "s%s", swizzle));
}

// To the wide form of `type`; where an item had a scalar and needs a vector, it is repeated.
static Node *converted(const Lanes *lanes, Node *vector, const Type *type) {
    const Type *wide = lanes_type(lanes, type);
    const int width = type_width(vector->type);
    vector = build_conversion(lanes->cx, type_vector(lanes->cx, wide->element, width), vector);
    return width == wide->length
               ? vector
               : pick(lanes, vector, 1, (int[SIMD_MAX_LANES]){0}, type_width(type));
}

Node *vector_name(Lanes *lanes, Node *value, const char *stem) {
    if (value->kind == NODE_NAME)
        return value;
    Name *name = pass_fresh_name(lanes->layout->merge->run, stem);
    const Type *type = type_unqualified(lanes->cx, value->type);
    VECTOR_PUSH(lanes->cx, lanes->prelude, build_declaration(lanes->cx, type, name, value));
    return build_name(lanes->cx, name, type);
}

Node *vector_place(Lanes *lanes, const Node *lvalue) {
    const Node *node = node_strip(lvalue);
    if (node->kind == NODE_MEMBER)
        return pick_member(lanes, vector_place(lanes, node->children[OPERAND]), node);
    return layout_whole_vector(lanes->layout, node);
}

// Of the lowest lane in memory.
static Node *address_of(Lanes *lanes, const Node *lvalue) {
    Context *cx = lanes->cx;
    Merge *merge = lanes->layout->merge;
    const Type *type = lvalue->type;
    const bool is_backward = vector_direction(lanes, lvalue) < 0;
    const Item item = {{is_backward ? build_int(cx, merge->width - 1) : NULL}};
    Node *cell = layout_rewrite(lanes->layout, node_strip(lvalue), item);
    Node *pointer = node_is_unary(cell, OP_DEREFERENCE) ? node_strip(cell->children[OPERAND])
                                                        : build_unary(cx, OP_ADDRESS, cell);
    merge->global_vectors += type->space == SPACE_GLOBAL;
    merge->other_vectors += type->space != SPACE_GLOBAL;
    if (expression_is_scalar(lvalue))
        return pointer;
    const Type *element = type_qualified(cx, type->element, type->space, type->is_const);
    return quote_expression(cx, "($1)$2", build_type(cx, type_pointer(cx, element)), pointer);
}

Node *vector_store(Lanes *lanes, const Node *lvalue, Node *value) {
    const bool is_backward = vector_direction(lanes, lvalue) < 0;
    return simd_store(lanes->cx, is_backward ? reversed(lanes, value) : value,
                      address_of(lanes, lvalue));
}

// Scalar arithmetic on ids is cheap, and leaves each lane's address plain to see.
static bool is_index_arithmetic(const Lanes *lanes, const Node *part) {
    FOR_EACH_NODE (node, part) {
        const bool is_affine = node->kind != NODE_BINARY || node->op == OP_ADD ||
                               node->op == OP_SUBTRACT || node->op == OP_MULTIPLY;
        if ((node->kind == NODE_NAME && layout_home(lanes->layout, node->symbol)) ||
            ((!is_affine || node->kind == NODE_INDEX ||
              (node->kind == NODE_CALL && query_of(node).kind == QUERY_NONE)) &&
             lanes_differ(lanes, node)))
            return false;
    }
    return type_is_integer(part->type);
}

static bool is_worth_naming(Lanes *lanes, const Node *part) {
    const Node *user = node_user(part);
    int64_t step = 0;
    if (!node_is_expression(part) || part->kind == NODE_NAME || part->kind == NODE_PAREN ||
        !part->type || !lanes_differ(lanes, part) || vector_is_place(lanes, part) ||
        is_index_arithmetic(lanes, part) || lanes_step(lanes, part, &step) ||
        part->type->kind == TYPE_BOOL)
        return false;
    const bool is_rounded =
        user->kind == NODE_CALL || ((user->kind == NODE_VECTOR || user->kind == NODE_CAST) &&
                                    !contraction_operand_of_same_type(user));
    if (user->kind == NODE_MEMBER || effects_use(part) != USE_READ ||
        (contraction_product_of_same_type(part) && !is_rounded))
        return false;
    return vector_has_form(lanes, part);
}

Nodes vector_each_lane(Lanes *lanes, const Node *expression) {
    Context *cx = lanes->cx;
    Layout *layout = lanes->layout;
    Nodes named = {0};
    const Node *root = node_strip(expression);
    for (Node *part = node_next(root, root); part && lanes->prelude;) {
        const bool is_evaluated = expression_is_always_evaluated(part, root);
        if (is_evaluated && is_worth_naming(lanes, part)) {
            const char *stem = node_user(part)->kind == NODE_INDEX ? "index" : "operand";
            const Node *name = vector_name(lanes, vector_of(lanes, part, part->type), stem);
            layout_settle(layout, part, (Home){.kind = HOME_VECTOR, .name = name->name});
            VECTOR_PUSH(cx, &named, part);
        }
        part = is_evaluated && !layout_home(layout, part) ? node_next(root, part)
                                                          : node_skip(root, part);
    }
    Nodes values = {0};
    for (int lane = 0; lane < layout->merge->width; lane++)
        VECTOR_PUSH(cx, &values, layout_rewrite(layout, root, (Item){{build_int(cx, lane)}}));
    FOR_EACH (part, &named)
        map_put(cx, &layout->homes, *part, NULL);
    return values;
}

static Node *lane_by_lane(Lanes *lanes, const Node *expression, const Type *type) {
    const Nodes values = vector_each_lane(lanes, expression);
    FOR_EACH (value, &values)
        *value = build_conversion(lanes->cx, type_unqualified(lanes->cx, type), *value);
    return build_vector(lanes->cx, lanes_type(lanes, type), &values);
}

static Node *splat(Lanes *lanes, const Node *expression, const Type *type) {
    Context *cx = lanes->cx;
    const Type *wide = lanes_type(lanes, type);
    Node *value = layout_first(lanes->layout, node_strip(expression));
    if (!expression_is_scalar(value)) {
        int picks[SIMD_MAX_LANES];
        for (int i = 0; i < type_width(type); i++)
            picks[i] = i;
        return pick(lanes, value, 0, picks, type_width(type));
    }
    if (value->type->kind == TYPE_UNKNOWN)
        value = build_conversion(cx, type_unqualified(cx, type), value);
    if (!expression_is_scalar(value))
        return splat(lanes, value, type);
    // A driver may take `(int4)(flag)` for a cast, which makes true -1.
    if (value->type->kind == TYPE_BOOL)
        value = build_conversion(cx, wide->element, value);
    Nodes elements = {0};
    VECTOR_PUSH(cx, &elements, value);
    return build_vector(cx, wide, &elements);
}

// first + (0, step, 2 * step, ...)
static Node *ramp(Lanes *lanes, const Node *expression, int64_t step, const Type *type) {
    Context *cx = lanes->cx;
    const Stride stride = stride_of(lanes->layout->shape->strides, expression, type, 0);
    const bool may_wrap = !stride_is_exact(stride, type);
    const Type *wide = lanes_type(lanes, may_wrap ? type_integer(type_bits(type), false) : type);
    Nodes offsets = {0};
    for (int lane = 0; lane < wide->length; lane++)
        VECTOR_PUSH(cx, &offsets, build_int(cx, lane * (step < 0 ? -step : step)));
    Node *first = build_conversion(cx, wide->element, layout_first(lanes->layout, expression));
    Node *sum =
        build_binary(cx, step < 0 ? OP_SUBTRACT : OP_ADD, first, build_vector(cx, wide, &offsets));
    return converted(lanes, sum, type);
}

// Drivers fuse a product with the sum that it feeds, but only at the same width.
static Node *widened_product(Lanes *lanes, const Node *expression) {
    const Node *node = node_strip(expression);
    const Node *operand = contraction_operand_of_same_type(node);
    if (node->kind == NODE_UNARY)
        return build_unary(lanes->cx, node->op, widened_product(lanes, operand));
    if (operand)
        return widened_product(lanes, operand);
    if (lanes_differ(lanes, node))
        return vector_of(lanes, node, node->type);
    return build_binary(lanes->cx, OP_MULTIPLY, vector_of(lanes, node->children[LEFT], node->type),
                        vector_operand(lanes, node->children[RIGHT], node->type, false));
}

Node *vector_operand(Lanes *lanes, const Node *expression, const Type *type, bool is_summand) {
    const Type *own = expression->type;
    if (is_summand && contraction_product_of_same_type(expression) && type_equal(own, type))
        return widened_product(lanes, expression);
    if (lanes_differ(lanes, expression) || !type_is_arithmetic(own))
        return vector_of(lanes, expression, type);
    Node *value = layout_first(lanes->layout, expression);
    const bool is_ranked = !own->is_enum && !own->has_device_width && own->kind != TYPE_BOOL &&
                           own->kind <= type_lane(type)->kind;
    return is_ranked ? value : build_conversion(lanes->cx, lanes_type(lanes, type)->element, value);
}

static Node *binary_form(Lanes *lanes, const Node *node, const Type *type) {
    const bool is_shift = node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT;
    const Node *left = node->children[LEFT];
    Node *first =
        is_shift ? vector_of(lanes, left, type) : vector_operand(lanes, left, type, is_sum(node));
    Node *second = vector_operand(lanes, node->children[RIGHT], type, is_sum(node));
    return build_binary(lanes->cx, node->op, first, second);
}

static const char *wide_call_name(const Lanes *lanes, const Node *call) {
    const BuiltinFamily family = call_builtin(call)->family;
    const char *name = call_name(call);
    if (family != BUILTIN_CONVERT && family != BUILTIN_REINTERPRET)
        return name;
    const char *type = strchr(name, '_') + 1;
    return string_format(lanes->cx, "%.*s%s%s", (int)(type - name), name,
                         type_builtin_name(lanes->cx, lanes_type(lanes, call->type)),
                         type + strcspn(type, "_"));
}

// A scalar bound is spread too, though min() and its kin would take it: Oclgrind gets those wrong.
static Node *call_form(Lanes *lanes, const Node *call) {
    Context *cx = lanes->cx;
    const bool tests_for_zero =
        call_builtin(call)->family == BUILTIN_SELECT && expression_is_scalar(call);
    Nodes arguments = {0};
    for (uint32_t i = 1; i < call->count; i++) {
        const Node *given = call->children[i];
        Node *argument = i == 3 && tests_for_zero
                             ? vector_mask_for(lanes, vector_mask(lanes, given), call->type)
                             : vector_of(lanes, given, vector_argument_type(lanes, call, i));
        VECTOR_PUSH(cx, &arguments, argument);
    }
    return build_builtin_call(cx, wide_call_name(lanes, call), &arguments);
}

static Node *conditional_form(Lanes *lanes, const Node *node) {
    const Node *test = node->children[IF_CONDITION];
    Lanes arms = *lanes;
    Node *choice = NULL;
    if (!expression_is_scalar(test)) {
        choice = vector_of(lanes, test, test->type);
    } else if (lanes_differ(lanes, test)) {
        choice = vector_mask_for(lanes, vector_mask(lanes, test), node->type);
    } else {
        choice = layout_first(lanes->layout, test);
        arms.prelude = NULL;
    }
    Node *then = vector_of(&arms, node->children[IF_THEN], node->type);
    Node *otherwise = vector_of(&arms, node->children[IF_ELSE], node->type);
    return quote_expression(lanes->cx, "$1 ? $2 : $3", choice, then, otherwise);
}

// Whether it is 1 or 0 for a scalar, where its vector form gives -1 or 0.
static bool is_truth(const Node *node) {
    const Builtin *builtin = call_builtin(node);
    return expression_is_truth(node) || (builtin && builtin->family == BUILTIN_RELATIONAL);
}

Node *vector_mask_for(Lanes *lanes, Node *mask, const Type *type) {
    const Type *lane = type_integer(type_bits(lanes_type(lanes, type)->element), true);
    return converted(lanes, mask, type_vector(lanes->cx, lane, type_width(type)));
}

Node *vector_mask(Lanes *lanes, const Node *test) {
    Context *cx = lanes->cx;
    const Type *integer = type_basic(TYPE_INT);
    Node *node = node_strip(test);
    if (!is_truth(node))
        node = build_binary(cx, OP_NOT_EQUAL, node, build_int(cx, 0));
    if (node->type->kind == TYPE_UNKNOWN)
        node = build_conversion(cx, integer, node);
    if (!lanes_differ(lanes, node))
        return build_unary(cx, OP_NEGATE, splat(lanes, node, integer));
    if (node->kind == NODE_CAST || !vector_has_form(lanes, node))
        return build_unary(cx, OP_NEGATE, lane_by_lane(lanes, node, integer));
    lanes->layout->merge->vector_operations++;
    if (node->kind == NODE_CALL)
        return call_form(lanes, node);
    if (node->kind == NODE_UNARY)
        return build_unary(cx, OP_NOT, vector_mask(lanes, node->children[OPERAND]));
    if (!expression_is_logical(node))
        return binary_form(lanes, node, vector_operands_type(lanes, node));
    Node *left = vector_mask_for(lanes, vector_mask(lanes, node->children[LEFT]), integer);
    Node *right = vector_mask_for(lanes, vector_mask(lanes, node->children[RIGHT]), integer);
    return build_binary(cx, node->op, left, right);
}

static Node *operation_form(Lanes *lanes, const Node *node) {
    if (is_truth(node) && expression_is_scalar(node))
        return build_unary(lanes->cx, OP_NEGATE,
                           vector_mask_for(lanes, vector_mask(lanes, node), node->type));
    if (node->kind == NODE_CAST || node->kind == NODE_VECTOR)
        return vector_of(lanes, node->children[CAST_OPERAND], node->type);
    if (node->kind == NODE_MEMBER) {
        const Node *base = node->children[OPERAND];
        return pick_member(lanes, vector_of(lanes, base, base->type), node);
    }
    lanes->layout->merge->vector_operations++;
    if (node->kind == NODE_BINARY)
        return binary_form(lanes, node,
                           is_truth(node) ? vector_operands_type(lanes, node) : node->type);
    if (node->kind != NODE_UNARY)
        return node->kind == NODE_CALL ? call_form(lanes, node) : conditional_form(lanes, node);
    const Node *operand = node->children[OPERAND];
    return build_unary(lanes->cx, node->op,
                       vector_of(lanes, operand, is_truth(node) ? operand->type : node->type));
}

// `i < n ? a[i] : 0` may load as a vector whenever all lanes do load.
static Node *guarded_form(Lanes *lanes, const Node *choice) {
    Lanes arms = *lanes;
    arms.prelude = NULL;
    const Node *test = choice->children[IF_CONDITION];
    const bool truth = vector_reaches_neighbours(lanes, choice->children[IF_THEN]);
    Node *mask = vector_mask(lanes, test);
    Node *if_agreed = vector_of(&arms, choice->children[truth ? IF_THEN : IF_ELSE], choice->type);
    return quote_expression(lanes->cx, truth ? "all($1) ? $2 : $3" : "!any($1) ? $2 : $3", mask,
                            if_agreed, lane_by_lane(&arms, choice, choice->type));
}

static bool is_guarded_load(Lanes *lanes, const Node *node) {
    return node->kind == NODE_CONDITIONAL && node->children[IF_THEN] &&
           node->children[IF_CONDITION]->type->kind == TYPE_INT &&
           (vector_reaches_neighbours(lanes, node->children[IF_THEN]) ||
            vector_reaches_neighbours(lanes, node->children[IF_ELSE]));
}

// In the wide form of the node's own type.
static Node *own_form(Lanes *lanes, const Node *node) {
    const Type *wide = lanes_type(lanes, node->type);
    const int direction = vector_direction(lanes, node);
    int64_t step = 0;
    if (vector_is_place(lanes, node))
        return vector_place(lanes, node);
    if (direction) {
        Node *load = simd_load(lanes->cx, type_width(wide), address_of(lanes, node));
        return direction < 0 ? reversed(lanes, load) : load;
    }
    if (lanes_step(lanes, node, &step))
        return ramp(lanes, node, step, node->type);
    if (!vector_has_form(lanes, node))
        return is_guarded_load(lanes, node) ? guarded_form(lanes, node)
                                            : lane_by_lane(lanes, node, node->type);
    if (node->kind != NODE_NAME)
        return operation_form(lanes, node);
    const Type *array = type_array(lanes->cx, wide->element, wide->length);
    return simd_load(lanes->cx, type_width(wide), build_name(lanes->cx, node->name, array));
}

// The operand of a promotion from `type`, or the expression itself.
static const Node *unpromoted(const Node *expression, const Type *type) {
    const Node *node = node_strip(expression);
    const bool promotes = node->kind == NODE_CAST && type_equal(node->type, type_promoted(type));
    return promotes ? node_strip(node->children[CAST_OPERAND]) : node;
}

// min() or max() of two narrow values, wanted in their own type, needs no detour through int.
static Node *narrow_extreme(Lanes *lanes, const Node *call, const Type *type) {
    if (!(call_is(call, "min") || call_is(call, "max")) || !type_is_integer(type) ||
        type_bits(type) >= 32 || call->type->kind != TYPE_INT)
        return NULL;
    Nodes arguments = {0};
    for (uint32_t i = 1; i < call->count; i++)
        if (!type_equal(unpromoted(call->children[i], type)->type, type))
            return NULL;
    for (uint32_t i = 1; i < call->count; i++)
        VECTOR_PUSH(lanes->cx, &arguments,
                    vector_of(lanes, unpromoted(call->children[i], type), type));
    lanes->layout->merge->vector_operations++;
    return build_builtin_call(lanes->cx, call_name(call), &arguments);
}

Node *vector_of(Lanes *lanes, const Node *expression, const Type *type) {
    const Node *node = node_strip(expression);
    int64_t step = 0;
    if (type->kind == TYPE_BOOL && node->type->kind != TYPE_BOOL)
        return build_unary(lanes->cx, OP_NEGATE,
                           vector_mask_for(lanes, vector_mask(lanes, node), type));
    if (!lanes_differ(lanes, node))
        return splat(lanes, node, type);
    Node *extreme = narrow_extreme(lanes, node, type);
    if (extreme)
        return extreme;
    if (lanes_type(lanes, node->type))
        return converted(lanes, own_form(lanes, node), type);
    if (!lanes_step(lanes, node, &step) || !type_is_integer(type) || type_bits(type) != 32)
        return lane_by_lane(lanes, node, type);
    return ramp(lanes, node, step, type);
}
