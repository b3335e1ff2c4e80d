// Rewrites code for one of the merged items: an id gets the item's offset, a variable with a step
// gets a multiple of that, and any other variable that differs becomes an element or a lane.
#include "passes/transform/merge/items/layout.h"

Layout *layout_create(Merge *merge, bool is_lanes) {
    Layout *layout = NEW(merge->cx, Layout);
    layout->merge = merge;
    layout->cx = merge->cx;
    layout->shape = shape_analyze(merge, is_lanes ? ALONG_X : merge->copied);
    layout->is_lanes = is_lanes;
    return layout;
}

Home *layout_home(const Layout *layout, const void *key) {
    return key ? map_get(&layout->homes, key) : NULL;
}

Home *layout_settle(Layout *layout, const void *key, Home home) {
    Home *settled = NEW(layout->cx, Home);
    *settled = home;
    map_put(layout->cx, &layout->homes, key, settled);
    return settled;
}

int64_t layout_count(const Layout *layout, int dimension) {
    const Axis *axis = &layout->merge->axes[dimension];
    return layout->is_lanes ? axis->lanes : axis->copies;
}

const Type *layout_wide_type(const Layout *layout, const Type *type) {
    const Type *lane = type_lane(type);
    const int width = type_width(type) * layout->merge->width;
    if (!type_is_arithmetic(lane) || lane->kind == TYPE_HALF || lane->is_enum ||
        lane->has_device_width || type->is_volatile || type_width(type) == 3 ||
        width > SIMD_MAX_LANES || (lane->kind == TYPE_DOUBLE && !layout->merge->names_double))
        return NULL;
    return type_vector(layout->cx, type_basic(lane->kind == TYPE_BOOL ? TYPE_INT : lane->kind),
                       width);
}

static size_t count_arrays(const Type *type) {
    size_t count = 0;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        count++;
    return count;
}

// Whether it takes the size of a private variable, which merging may make larger.
static bool measures_variable(const Node *length) {
    FOR_EACH_NODE (node, length)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            node_contains(length, node_enclosing(node, NODE_SIZEOF)))
            return true;
    return false;
}

Node *layout_redeclare(Context *cx, const Node *variable, const Type *type, Node *initializer) {
    Node *declaration = build_declaration(cx, type, variable->name, initializer);
    const Node *declarator = statement_variable(declaration)->children[VARIABLE_DECLARATOR];
    const Nodes fresh = node_collect_backward(cx, declarator, NODE_DECLARED_ARRAY);
    const Nodes old =
        node_collect_backward(cx, variable->children[VARIABLE_DECLARATOR], NODE_DECLARED_ARRAY);
    // From the name outward come the items' lengths, the author's, and then those of a typedef.
    const size_t added = count_arrays(type) - count_arrays(variable->type);
    for (size_t i = 0; i < old.count && added + i < fresh.count; i++) {
        Node *length = old.items[i]->children[ARRAY_LENGTH];
        Node *array = fresh.items[added + i];
        if (length && !measures_variable(length))
            edit_set_child(cx, array, ARRAY_LENGTH, length);
        else if (length && !array->children[ARRAY_LENGTH])
            context_fail(cx, node_location(cx, length),
                         "this array's length would change when work-items are merged");
    }
    return edit_set_origin(declaration, variable->parent);
}

typedef struct Rewriter {
    Layout *layout;
    const Node *root; // what is declared within it is the item's own
    Item item;
    Node *offsets[GROUP_DIMENSIONS]; // of the item's ids from the first item's
} Rewriter;

static Node *array_element(const Rewriter *rewriter, const Home *home, const Type *type) {
    Context *cx = rewriter->layout->cx;
    const Type *whole = type;
    FOR_EACH_DIMENSION (dimension, home->dimensions)
        whole = type_array(cx, whole, layout_count(rewriter->layout, dimension));
    Node *element = build_name(cx, home->name, whole);
    for (int dimension = GROUP_DIMENSIONS - 1; dimension >= 0; dimension--) {
        if (!(home->dimensions & (1U << dimension)))
            continue;
        Node *index = rewriter->item.index[dimension];
        index = index ? compose_offset(cx, index, home->shift) : build_int(cx, 0);
        element = quote_expression(cx, "$1[$2]", element, index);
    }
    return element;
}

Node *layout_whole_vector(Layout *layout, const Node *place) {
    Node *vector = node_clone(layout->cx, place);
    Node *copy = vector;
    for (const Node *element = place; element->kind == NODE_INDEX;) {
        edit_set_child(layout->cx, copy, INDEX_VALUE,
                       layout_first(layout, element->children[INDEX_VALUE]));
        element = node_strip(element->children[INDEX_BASE]);
        copy = node_strip(copy->children[INDEX_BASE]);
    }
    vector->type = layout_wide_type(layout, place->type);
    return vector;
}

// `place` is a variable that became a vector, an element of one, or what was computed ahead.
static Node *vector_lane(const Rewriter *rewriter, const Home *home, const Node *place) {
    Layout *layout = rewriter->layout;
    Node *index = rewriter->item.index[0];
    int64_t lane = 0;
    if (index && !constant_integer(index, &lane)) {
        const Home spilled = {HOME_ARRAY, home->spill, .dimensions = ALONG_X};
        return array_element(rewriter, &spilled, place->type);
    }
    const bool is_ahead = layout_home(layout, place);
    Node *vector = is_ahead
                       ? build_name(layout->cx, home->name, layout_wide_type(layout, place->type))
                       : layout_whole_vector(layout, place);
    const int width = type_width(place->type);
    return simd_lanes(layout->cx, vector, (int)lane * width, width);
}

static const Home *home_of_variable(const Rewriter *rewriter, const Symbol *symbol) {
    const Home *home = layout_home(rewriter->layout, symbol);
    return home && !node_contains(rewriter->root, symbol->declaration) ? home : NULL;
}

// What stands for `node`; NULL if it stays, though its parts may not.
static Node *substitute(const Rewriter *rewriter, const Node *node) {
    Layout *layout = rewriter->layout;
    const Home *home = layout_home(layout, node);
    if (!home && node->kind == NODE_NAME)
        home = home_of_variable(rewriter, node->symbol);
    if (!home && node->kind == NODE_INDEX && node->type->kind != TYPE_ARRAY &&
        node->children[INDEX_BASE]->type->kind == TYPE_ARRAY) {
        home = home_of_variable(rewriter, effects_variable(node));
        home = home && home->kind == HOME_VECTOR ? home : NULL;
    }
    if (home && home->kind == HOME_ARRAY)
        return array_element(rewriter, home, node->type);
    if (home)
        return home->kind == HOME_VECTOR ? vector_lane(rewriter, home, node) : NULL;
    const bool is_id = node->kind == NODE_CALL && query_is_id(query_of(node).kind);
    const bool is_stepped = node->kind == NODE_NAME && node->symbol &&
                            step_is_shared(layout->shape, node->symbol) &&
                            !node_contains(rewriter->root, node->symbol->declaration);
    if (!is_id && !is_stepped)
        return NULL;
    Node *shifted = step_shift(layout->shape, node, (Node *)node, rewriter->offsets);
    return shifted == node ? NULL : shifted;
}

// `y * w + (x + lane)` reads better as `y * w + x + lane`. The first item may skip its own sum, but
// if x is not negative, that overflows only where this item's does.
static bool can_regroup(const Layout *layout, const Node *sum, const Node *replacement) {
    if (!node_is_binary(sum, OP_ADD) || !type_is_integer(sum->type) ||
        (sum->flags & NODE_SPECULATED) || !node_is_binary(replacement, OP_ADD) ||
        !type_equal(sum->type, replacement->type))
        return false;
    return range_of(strides_ranges(layout->shape->strides), replacement->children[LEFT]).least >= 0;
}

static void rewrite_parts(const Rewriter *rewriter, const Node *node, Node *copy) {
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        Node *replacement = child ? substitute(rewriter, child) : NULL;
        Context *cx = rewriter->layout->cx;
        if (replacement && i == RIGHT && copy->parent &&
            can_regroup(rewriter->layout, copy, replacement)) {
            Node *start =
                build_binary(cx, OP_ADD, copy->children[LEFT], replacement->children[LEFT]);
            Node *sum = build_binary(cx, replacement->op, start, replacement->children[RIGHT]);
            sum->flags |= copy->flags & NODE_UNWRAPPED;
            edit_replace(cx, copy, sum);
        } else if (replacement)
            edit_set_child(cx, copy, i, replacement);
        else if (child)
            rewrite_parts(rewriter, child, copy->children[i]);
    }
}

static Node *rewritten(const Rewriter *rewriter, const Node *node) {
    Node *copy = substitute(rewriter, node);
    if (!copy) {
        copy = node_clone(rewriter->layout->cx, node);
        rewrite_parts(rewriter, node, copy);
    }
    return copy;
}

Node *layout_rewrite(Layout *layout, const Node *node, Item item) {
    if (!node)
        return NULL;
    Rewriter rewriter = {layout, node, item, {0}};
    FOR_EACH_DIMENSION (dimension, layout->shape->dimensions) {
        Node *index = item.index[dimension];
        Node *distance = layout->merge->axes[dimension].distance;
        int64_t constant = 0;
        const bool is_next =
            layout->is_lanes || (constant_integer(distance, &constant) && constant == 1);
        rewriter.offsets[dimension] =
            !index || is_next ? index : build_binary(layout->cx, OP_MULTIPLY, index, distance);
    }
    return rewritten(&rewriter, node);
}

Node *layout_first(Layout *layout, const Node *node) {
    return layout_rewrite(layout, node, (Item){0});
}

static bool is_body_of(const Node *statement, const Node *child) {
    return statement->kind == NODE_IF ? child != statement->children[IF_CONDITION]
                                      : child == loop_body(statement);
}

static Node *emit_body(Layout *layout, const Node *body, EmitList *emit, void *emitter) {
    Nodes statements = {0};
    Nodes out = {0};
    if (shape_divergence(layout->shape, body).execution == EXECUTION_CONVERGENT &&
        body->kind == NODE_BLOCK) {
        FOR_EACH_CHILD (statement, body)
            if (statement->kind != NODE_EMPTY)
                VECTOR_PUSH(layout->cx, &statements, statement);
        emit(emitter, &statements, &out);
        return statement_holding(layout->cx, body, &out);
    }
    VECTOR_PUSH(layout->cx, &statements, (Node *)body);
    emit(emitter, &statements, &out);
    if (out.count == 1 && (body->kind != NODE_BLOCK || out.items[0]->kind == NODE_BLOCK))
        return out.items[0];
    Node *block = build_block(layout->cx, &out);
    block->flags |= body->flags & NODE_FALLBACK;
    return block;
}

Node *layout_together(Layout *layout, const Node *statement, EmitList *emit, void *emitter) {
    if (statement->kind == NODE_BLOCK)
        return emit_body(layout, statement, emit, emitter);
    Node *children[FOR_BODY + 1] = {0};
    for (uint32_t i = 0; i < statement->count; i++) {
        const Node *child = statement->children[i];
        if (child)
            children[i] = is_body_of(statement, child) ? emit_body(layout, child, emit, emitter)
                                                       : layout_first(layout, child);
    }
    return statement_like(layout->cx, statement, children);
}
