// A driver rounds a product of constants as it parses, but leaves a call for later, when it has
// fused the product. So one factor gets a conversion that changes nothing:
//
//     x = s * 0.1f - 1.0f;      with s = 3:      x = convert_float(3) * 0.1f - 1.0f;
#include "passes/rewrite/fusion.h"

#include "frontend/sema/sema.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/spelling.h"
#include "passes/framework/annotation.h"

// A device without doubles reads `0.1` as a float, but has no convert_double().
static const Type *conversion_for(const Node *factor, const Node *product) {
    const Type *lane = type_lane(product->type);
    if (!type_is_integer(factor->type))
        return factor->type;
    return lane->kind == TYPE_DOUBLE && type_promoted(factor->type)->kind == TYPE_INT
               ? type_basic(TYPE_INT)
               : lane;
}

static Node *choose_factor(const Node *product) {
    Node *left = product->children[LEFT], *right = product->children[RIGHT];
    const bool is_left_double = type_lane(left->type)->kind == TYPE_DOUBLE;
    if (is_left_double != (type_lane(right->type)->kind == TYPE_DOUBLE))
        return is_left_double ? right : left;
    return spelling_is_touched(right) && !spelling_is_touched(left) ? right : left;
}

static void hide_factor(Context *cx, const Node *product) {
    Node *factor = choose_factor(product), *value = spelling_bare(cx, factor);
    const Type *type = type_unqualified(cx, conversion_for(factor, product));
    const char *conversion = string_format(cx, "convert_%s", type_builtin_name(cx, type));
    edit_replace(cx, factor, build_builtin_call(cx, conversion, &(Nodes){&value, 1, 1}));
}

void fusion_keep(Context *cx, Node *function) {
    const EditMark mark = edit_mark(cx);
    const Nodes operations = node_collect_backward(cx, function, NODE_BINARY);
    FOR_EACH (operation, &operations)
        if (((*operation)->flags & NODE_FUSED) && contraction_is_constant(*operation) &&
            contraction_must_stay(*operation))
            hide_factor(cx, *operation);
    if (edit_changed_since(cx, mark))
        sema_function(cx, function);
}
