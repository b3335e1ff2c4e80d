// Finds the images of which each work-item reads several pixels near its own. A tile caches the
// pixels around the block, and each read tests whether its pixel is among them. So how far the
// reads reach is only estimated here: a wrong guess costs time, and cannot change a result.
#include <stdlib.h>

#include "passes/transform/tile/tiling.h"

enum { FEWEST_READS = 4, WIDEST_BORDER = 32, MOST_STEPS = 64 };

// A lane of a coordinate: the id along `dimension`, unless that is -1, plus `least` to `most`.
typedef struct Reach {
    bool is_known;
    int dimension;
    int64_t least, most;
} Reach;

static const Reach unknown = {0};

static Reach reach_of(const Nest *nest, const Node *expression, int lane, int *steps);

static Reach reach_of_counter(const Nest *nest, const Symbol *counter) {
    CountedLoop counted;
    Node *loop = counter->declaration->parent->parent;
    int64_t start;
    if (loop->kind != NODE_FOR || trips_analyze(nest->cx, loop, &counted) ||
        counted.counter.stride < 0 ||
        !trips_evaluate(nest->cx, counted.counter.start, nest->run->hint, &start))
        return unknown;
    const int64_t trips = trips_expected(nest->cx, &counted, nest->run->hint);
    return (Reach){trips > 0, -1, start, start + (trips - 1) * counted.counter.stride};
}

static Reach reach_of_operation(const Nest *nest, const Node *node, int lane, int *steps) {
    const Reach left = reach_of(nest, node->children[LEFT], lane, steps);
    const Reach right = reach_of(nest, node->children[RIGHT], lane, steps);
    if (!left.is_known || !right.is_known)
        return unknown;
    if (node->op == OP_ADD && (left.dimension < 0 || right.dimension < 0))
        return (Reach){true, left.dimension < 0 ? right.dimension : left.dimension,
                       left.least + right.least, left.most + right.most};
    if (node->op == OP_SUBTRACT && right.dimension < 0)
        return (Reach){true, left.dimension, left.least - right.most, left.most - right.least};
    if (node->op == OP_BIT_AND && right.dimension < 0 && right.most < 0) // rounds down
        return (Reach){true, left.dimension, left.least + right.least + 1, left.most};
    return unknown;
}

static Reach reach_of(const Nest *nest, const Node *expression, int lane, int *steps) {
    const Node *node = node_strip(expression);
    const Symbol *symbol = expression_symbol(node);
    int64_t value;
    int lanes[16];
    lane = expression_is_scalar(node) ? 0 : lane;
    if (++*steps > MOST_STEPS || !type_is_integer(type_lane(node->type)))
        return unknown;
    if (trips_evaluate(nest->cx, node, nest->run->hint, &value))
        return (Reach){true, -1, value, value};
    if (query_of(node).kind == QUERY_GLOBAL_ID)
        return (Reach){true, query_of(node).dimension, 0, 0};
    if (symbol && effects_sole_value(symbol))
        return reach_of(nest, effects_sole_value(symbol), lane, steps);
    if (symbol && symbol_is_private(symbol) && symbol->kind == SYMBOL_VARIABLE)
        return reach_of_counter(nest, symbol);
    if (node->kind == NODE_CAST || call_is(node, "clamp"))
        return reach_of(nest, node->children[1], lane, steps);
    if (node->kind == NODE_VECTOR && node->count > 1 && type_width(node->type) == 2)
        return reach_of(nest, node->children[node->count == 3 ? 1 + lane : 1], lane, steps);
    if (node->kind == NODE_INITIALIZERS && node->count == 2)
        return reach_of(nest, node->children[lane], 0, steps);
    if (node->kind == NODE_MEMBER && expression_has_type(node->children[OPERAND], TYPE_VECTOR) &&
        swizzle_lanes(node, lanes) > lane)
        return reach_of(nest, node->children[OPERAND], lanes[lane], steps);
    return node->kind == NODE_BINARY ? reach_of_operation(nest, node, lane, steps) : unknown;
}

// Nothing can change a read-only image, and the read's coordinate can be named just before it.
static bool is_cacheable(const Nest *nest, const Node *call) {
    const Builtin *builtin = call_builtin(call);
    if (!builtin || builtin->family != BUILTIN_IMAGE_READ || call->count < 3 || call->count > 4)
        return false;
    const Symbol *image = expression_symbol(call->children[1]);
    const Node *coordinate = call->children[call->count - 1], *statement = node_statement(call);
    return image && image->kind == SYMBOL_PARAMETER && image->type->access == HANDLE_READ_ONLY &&
           image->type->alias && strcmp(image->type->alias, "image2d_t") == 0 &&
           type_width(coordinate->type) == 2 && type_lane(coordinate->type)->kind == TYPE_INT &&
           !(nest_variation(nest, coordinate) & VARIES_WITH_DATA) &&
           (call->count == 3 || !nest_variation(nest, call->children[2])) &&
           (statement->kind == NODE_EXPRESSION || statement_variable(statement)) &&
           statement != loop_init(statement->parent) &&
           loop_always_reaches(nest->cx, statement, call);
}

static bool reads_alike(const Node *one, const Node *other) {
    for (uint32_t i = 0; one->count == other->count && i + 1 < one->count; i++)
        if (!node_equal(one->children[i], other->children[i]))
            return false;
    return one->count == other->count;
}

static void add_read(const Nest *nest, Windows *images, Node *call, const Reach reach[MAX_AXES]) {
    Window *found = NULL;
    FOR_EACH (window, images)
        found = reads_alike(window->loads.items[0], call) ? window : found;
    if (!found) {
        const Window window = {.is_image = true,
                               .type = call->type,
                               .stem = expression_symbol(call->children[1])->name->text,
                               .origin = {reach[0].least, reach[1].least}};
        VECTOR_PUSH(nest->cx, images, window);
        found = &VECTOR_LAST(images);
    }
    for (int axis = 0; axis < MAX_AXES; axis++) {
        const int64_t most = found->origin[axis] + found->border[axis];
        if (reach[axis].least < found->origin[axis])
            found->origin[axis] = reach[axis].least;
        found->border[axis] =
            (reach[axis].most > most ? reach[axis].most : most) - found->origin[axis];
    }
    VECTOR_PUSH(nest->cx, &found->loads, call);
}

static void enter_loops(Nest *nest, Node *statement) {
    FOR_EACH_NODE (node, statement) {
        CountedLoop counted;
        if (node->kind == NODE_FOR && !trips_analyze(nest->cx, node, &counted))
            nest_enter_loop(nest, &counted, variation_along(COORDINATE_TRIP));
    }
}

void tiling_find_images(Tiling *tiling) {
    Nest *nest = &tiling->nest;
    Windows images = {0};
    FOR_EACH (statement, &nest->statements) {
        enter_loops(nest, *statement);
        const Nodes calls = node_collect(nest->cx, *statement, NODE_CALL);
        FOR_EACH (call, &calls) {
            if (!is_cacheable(nest, *call))
                continue;
            const Node *coordinate = (*call)->children[(*call)->count - 1];
            const Reach reach[] = {reach_of(nest, coordinate, 0, &(int){0}),
                                   reach_of(nest, coordinate, 1, &(int){0})};
            if (reach[0].is_known && reach[1].is_known && reach[0].dimension == 0 &&
                reach[1].dimension == 1 &&
                llabs(reach[0].least) + llabs(reach[1].least) < INT16_MAX)
                add_read(nest, &images, *call, reach);
        }
    }
    FOR_EACH (window, &images)
        if ((window->border[0] + 1) * (window->border[1] + 1) >= FEWEST_READS &&
            window->border[0] <= WIDEST_BORDER && window->border[1] <= WIDEST_BORDER)
            VECTOR_PUSH(nest->cx, &tiling->windows, *window);
}
