// Writes an expression as an item at a corner of the merged block would compute it, in terms that
// hold where a joint test is to stand. A variable that has no value there gives way to its
// initializer.
#include "passes/analysis/overflow.h"
#include "passes/transform/merge/analysis/joint.h"

// Variables are followed into their initializers, which could otherwise take exponential time.
enum { MAX_VISITS = 4000 };

static const Node *initializer_of(const Symbol *symbol) {
    return symbol->declaration->children[VARIABLE_INITIALIZER];
}

// Whether the node lies in the statement `start` or a later one of its block.
static bool is_past_start(const Joint *joint, const Node *node) {
    if (!joint->start)
        return false;
    const Node *statement = node_child_holding(joint->start->parent, node);
    return statement && node_index(statement) >= node_index(joint->start);
}

static bool holds_at_start(const Joint *joint, const Symbol *symbol) {
    if (!joint->start || symbol->type->space != SPACE_PRIVATE || symbol->is_file_scope)
        return true;
    const bool may_be_unset =
        symbol->kind == SYMBOL_VARIABLE && !initializer_of(symbol) && !effects_sole_value(symbol);
    if (symbol->is_escaped || may_be_unset || is_past_start(joint, symbol->declaration))
        return false;
    for (size_t i = 0; symbol->is_changed && i < symbol->uses.count; i++)
        if ((effects_use(symbol->uses.items[i]) & USE_WRITE) &&
            is_past_start(joint, symbol->uses.items[i]))
            return false;
    return true;
}

// Whether the node names a type that may not be declared yet at the start.
static bool is_later_type(const Joint *joint, const Node *node) {
    if (node->kind == NODE_TYPEDEF_NAME && node->symbol)
        return is_past_start(joint, node->symbol->declaration);
    return node->kind == NODE_TAGGED && joint->start;
}

static bool has_later_type(const Joint *joint, const Symbol *variable) {
    FOR_EACH_NODE (node, variable->declaration->parent->children[SPECIFIERS])
        if (is_later_type(joint, node))
            return true;
    return false;
}

bool corner_can_name(const Joint *joint, const Node *name, Dimensions moved) {
    int64_t step = 0;
    FOR_EACH_DIMENSION (dimension, moved)
        if (!step_of(joint->shape, name, name->type, dimension, &step))
            return false;
    return holds_at_start(joint, name->symbol);
}

const Node *corner_initializer(Joint *joint, const Symbol *symbol) {
    return ++joint->visits <= MAX_VISITS && shape_can_recompute(joint->shape, symbol) &&
                   !has_later_type(joint, symbol)
               ? initializer_of(symbol)
               : NULL;
}

static Node *at_corner(Joint *joint, const Node *node, Node *const *offsets);

static Node *name_at_corner(Joint *joint, const Node *name, Node *const *offsets) {
    const Symbol *symbol = name->symbol;
    Dimensions moved = 0;
    FOR_EACH_DIMENSION (dimension, ALL_DIMENSIONS)
        moved |= offsets[dimension] ? 1U << dimension : 0;
    if (corner_can_name(joint, name, moved))
        return step_shift(joint->shape, name, node_clone(joint->shape->cx, name), offsets);
    const Node *initializer = corner_initializer(joint, symbol);
    Node *value = initializer ? at_corner(joint, initializer, offsets) : NULL;
    return value ? build_conversion(joint->shape->cx,
                                    type_unqualified(joint->shape->cx, name->type), value)
                 : NULL;
}

// What all items share, and perhaps none would have computed.
static Node *speculated(Joint *joint, const Node *node, Node *const *offsets) {
    joint->is_speculative = false;
    const Node *value = at_corner(joint, node, offsets);
    joint->is_speculative = true;
    return overflow_avoid(joint->shape->cx, strides_ranges(joint->shape->strides), value);
}

// The value for the item that lies `offsets` from the first; NULL if it cannot be written here.
static Node *at_corner(Joint *joint, const Node *node, Node *const *offsets) {
    if (++joint->visits > MAX_VISITS || node->kind == NODE_BLOCK_VALUE ||
        is_later_type(joint, node))
        return NULL;
    if (joint->is_speculative && node_is_expression(node) && !shape_varies(joint->shape, node))
        return speculated(joint, node, offsets);
    if (node->kind == NODE_NAME && node->symbol)
        return name_at_corner(joint, node, offsets);
    if (node->kind == NODE_CALL && query_is_id(query_of(node).kind))
        return step_shift(joint->shape, node, node_clone(joint->shape->cx, node), offsets);
    Node *copy = node_clone(joint->shape->cx, node);
    FOR_EACH_CHILD (child, node) {
        Node *part = at_corner(joint, child, offsets);
        if (!part)
            return NULL;
        if (!node_equal(part, child))
            edit_set_child(joint->shape->cx, copy, node_index(child), part);
    }
    return copy;
}

Node *corner_reach(const Joint *joint, int dimension) {
    Context *cx = joint->shape->cx;
    const Axis *axis = &joint->shape->merge->axes[dimension];
    int64_t distance = 0;
    if (constant_integer(axis->distance, &distance))
        return build_int(cx, (axis->copies - 1) * distance + axis->lanes - 1);
    Node *span = axis->copies == 2 ? axis->distance
                                   : build_binary(cx, OP_MULTIPLY, build_int(cx, axis->copies - 1),
                                                  axis->distance);
    return compose_offset(cx, span, axis->lanes - 1);
}

Node *corner_value(Joint *joint, const Node *node, Dimensions far) {
    Node *offsets[GROUP_DIMENSIONS] = {0};
    FOR_EACH_DIMENSION (dimension, far)
        offsets[dimension] = corner_reach(joint, dimension);
    return at_corner(joint, node, offsets);
}
