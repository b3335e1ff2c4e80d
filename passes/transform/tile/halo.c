// Fills the tile of a window, which is larger than the block by a border (a halo), and has the
// window's loads read from it.
#include "passes/analysis/overflow.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/substitute.h"
#include "passes/transform/tile/emit.h"

enum { LONGEST_UNROLLED_ROW = 16 };

// The variables with which one window is copied.
typedef struct Halo {
    Emitter *emitter;
    const Window *window;
    Node *tile;
    Node *places[MAX_AXES];  // within the tile
    Node *lengths[MAX_AXES]; // of its part that is filled
    Node *trips[MAX_AXES];   // of the loop that slides along the axis, or NULL
} Halo;

static const CoordinateNames *names_of(const Halo *halo, int axis) {
    return &halo->emitter->names[halo->emitter->tiling->axes[axis].coordinate];
}

static Halo declare_halo(Emitter *emitter, const Window *window) {
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    Halo halo = {emitter, .window = window};
    const Type *type = type_qualified(cx, window->type, SPACE_LOCAL, false);
    for (int axis = 0; axis < tiling->rank; axis++) {
        type = type_array(cx, type, tiling->axes[axis].extent + window->border[axis]);
        halo.places[axis] =
            emit_variable(emitter, type_basic(TYPE_INT), "tile_%s", names_of(&halo, axis)->stem);
    }
    halo.tile = emit_variable(emitter, type, "%s_tile", window->stem);
    emit_local_array(emitter, build_declaration(cx, type, halo.tile->name, NULL), type);
    return halo;
}

static Node *build_cell(const Halo *halo, Node *const *places) {
    Node *cell = halo->tile;
    for (int axis = halo->emitter->tiling->rank; axis--;)
        cell = quote_expression(halo->emitter->cx, "$1[$2]", cell, places[axis]);
    return cell;
}

// The group's work-items share the cells, as a grid of the shape that they have in the block.
static Node *for_all_cells(const Halo *halo, const Nodes *body) {
    const Emitter *emitter = halo->emitter;
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    const int64_t across = tiling->rank == 1 ? tiling->items : tiling->axes[0].items;
    Node *code = emit_body(cx, body);
    for (int axis = 0; axis < tiling->rank; axis++) {
        Node *place = halo->places[axis], *length = halo->lengths[axis];
        code = tiling->items == 1
                   ? emit_loop(cx, NULL, place, length, &(Nodes){&code, 1, 1})
                   : quote_statement(cx, "for (int $1 = $2; $1 < $3; $1 += $4) $5", place,
                                     emit_lane(emitter, axis), length,
                                     build_int(cx, axis ? tiling->items / across : across), code);
    }
    return code;
}

// ---- Buffers ----

static Node *trip_along(const Halo *halo, int axis, Node *distance) {
    return halo->window->slides[axis].is_reversed
               ? quote_expression(halo->emitter->cx, "$1 - 1 - $2", halo->trips[axis], distance)
               : distance;
}

// The tile has room for only so many trips, and a loop that makes none reads nothing.
static void count_trips(Halo *halo, int axis, Nodes *statements) {
    Emitter *emitter = halo->emitter;
    Context *cx = emitter->cx;
    const CountedLoop *counted = &halo->window->slides[axis].counted;
    const int64_t constant = loop_trip_count(counted);
    if (constant > 0) {
        halo->trips[axis] = build_int(cx, constant);
        return;
    }
    Node *trips = trips_build(cx, counted, counted->counter.start, counted->bound);
    halo->trips[axis] = emit_variable(emitter, type_basic(TYPE_INT), "%s_trips",
                                      counted->counter.variable->name->text);
    emit_statement(
        cx, statements,
        emit_declaration(emitter, halo->trips[axis], emit_take(emitter, statements, trips)));
    // The launch's test runs even if no work-item comes to the loop.
    Node *on_entry = overflow_avoid(cx, NULL, substitute_locals(cx, trips, emitter->run->function));
    on_entry = build_conversion(cx, trips_type(cx, counted), on_entry);
    guard_add(
        cx, &emitter->tiling->requirements,
        quote_expression(cx, "$1 - 1 <= $2", on_entry, build_int(cx, halo->window->border[axis])));
}

// Each cell is loaded as the first point to read it does, on the trip on which that happens.
static void define_reader(Halo *halo, int axis) {
    Emitter *emitter = halo->emitter;
    Context *cx = emitter->cx;
    const CoordinateNames *names = names_of(halo, axis);
    const CountedLoop *counted = &halo->window->slides[axis].counted;
    Node *place = halo->places[axis], *trips = halo->trips[axis];
    halo->lengths[axis] =
        trips ? quote_expression(cx, "$1 + $2 - 1", names->count, trips) : names->count;
    emit_define(emitter,
                emit_declaration(emitter, names->place,
                                 trips ? quote_expression(cx, "max($1 - $2 + 1, 0)", place, trips)
                                       : place));
    if (trips)
        emit_define(emitter, trips_declare_counter(
                                 cx, counted, counted->counter.start,
                                 trip_along(halo, axis,
                                            build_binary(cx, OP_SUBTRACT, place, names->place))));
}

static Node *place_of_load(const Halo *halo, int axis) {
    Context *cx = halo->emitter->cx;
    const CountedLoop *counted = &halo->window->slides[axis].counted;
    Node *place = names_of(halo, axis)->place;
    return counted->loop
               ? build_binary(cx, OP_ADD, place, trip_along(halo, axis, trips_made(cx, counted)))
               : place;
}

static void fill_from_buffer(Halo *halo, Nodes *statements) {
    Emitter *emitter = halo->emitter;
    Context *cx = emitter->cx;
    const Window *window = halo->window;
    for (int axis = emitter->tiling->rank; axis--;)
        if (window->slides[axis].counted.loop)
            count_trips(halo, axis, statements);
    const Scope scope = emit_open_scope(emitter);
    Node *places[MAX_AXES];
    for (int axis = 0; axis < emitter->tiling->rank; axis++) {
        define_reader(halo, axis);
        places[axis] = place_of_load(halo, axis);
    }
    FOR_EACH (definition, &window->definitions)
        emit_define(emitter, *definition);
    Nodes tests = {0};
    FOR_EACH (condition, &window->conditions)
        emit_statement(cx, &tests,
                       condition->truth ? condition->test : compose_not(cx, condition->test));
    Node *move =
        quote_statement(cx, "$1 = $2;", build_cell(halo, halo->places), window->loads.items[0]);
    const Nodes body = emit_under(emitter, &tests, &(Nodes){&move, 1, 1});
    emit_close_scope(emitter, scope);
    emit_statement(cx, statements, for_all_cells(halo, &body));
    FOR_EACH (load, &window->loads)
        edit_replace(cx, *load, build_cell(halo, places));
}

// ---- Images ----

static bool is_at_top_level(const Nest *nest, const Node *statement) {
    FOR_EACH (other, &nest->statements)
        if (*other == statement)
            return true;
    return false;
}

static void read_through_tile(const Halo *halo, Node *read, Node *origin, Node *size) {
    Emitter *emitter = halo->emitter;
    Context *cx = emitter->cx;
    Node *offset = emit_variable(emitter, type_vector(cx, type_basic(TYPE_UINT), 2), "%s_offset",
                                 halo->window->stem);
    Node *distance = quote_expression(cx, "as_uint2($1) - as_uint2($2)",
                                      read->children[read->count - 1], origin);
    Node *places[] = {build_member(cx, offset, "x"), build_member(cx, offset, "y")};
    Node *statement = node_statement(read);
    edit_replace(cx, read,
                 quote_expression(cx, "$1 < $2.x && $3 < $2.y ? $4 : $5", places[0], size,
                                  places[1], build_cell(halo, places), read));
    Node *declaration = emit_declaration(emitter, offset, distance);
    if (!is_at_top_level(emitter->nest, statement))
        edit_insert_before(cx, statement, declaration);
    else
        emit_define(emitter, declaration);
}

// Whether it is written as flags joined by |, among them a mode that clamps coordinates.
static bool has_clamping_flag(const Node *flags) {
    const Node *bare = node_strip(flags);
    if (node_is_binary(bare, OP_BIT_OR))
        return has_clamping_flag(bare->children[LEFT]) || has_clamping_flag(bare->children[RIGHT]);
    return bare->kind == NODE_NAME && bare->symbol && bare->symbol->kind == SYMBOL_CONSTANT &&
           (name_is(bare->name, "CLK_ADDRESS_CLAMP_TO_EDGE") ||
            name_is(bare->name, "CLK_ADDRESS_CLAMP"));
}

static bool may_read_outside(const Node *read) {
    const Symbol *sampler = read->count == 4 ? expression_symbol(read->children[2]) : NULL;
    const Node *flags = sampler && sampler->kind == SYMBOL_VARIABLE
                            ? sampler->declaration->children[VARIABLE_INITIALIZER]
                            : NULL;
    return flags && has_clamping_flag(flags);
}

static bool only_locates(const Node *use) {
    while (node_is_expression(use->parent) && type_is_integer(type_lane(use->parent->type)) &&
           use->parent->kind != NODE_CALL && use->parent->kind != NODE_INDEX)
        use = use->parent;
    const Builtin *builtin = call_builtin(use->parent);
    return use->parent->kind == NODE_INDEX || (builtin && builtin->family == BUILTIN_IMAGE_READ);
}

// Unrolled, the reads of a row share the test of its number. A counter that goes into arithmetic
// stays one, lest a product of it become a constant and be rounded.
static void unroll_row(Context *cx, const Node *read) {
    Node *loop = node_enclosing_loop(read);
    CountedLoop counted;
    if (!loop || loop->children[LOOP_HINTS] || loop_analyze(cx, loop, &counted))
        return;
    const int64_t trips = loop_trip_count(&counted);
    if (trips < 0 || trips > LONGEST_UNROLLED_ROW || !loop_is_innermost(loop))
        return;
    FOR_EACH_NODE (node, counted.body)
        if (node->kind == NODE_NAME && node->symbol == counted.counter.variable &&
            !only_locates(node))
            return;
    edit_set_child(cx, loop, LOOP_HINTS, compose_loop_hint(cx, "unroll"));
}

// Any sampler may read the pixels of the image, and one that clamps may read those around it.
static void fill_from_image(Halo *halo, Nodes *statements) {
    Emitter *emitter = halo->emitter;
    Context *cx = emitter->cx;
    const Window *window = halo->window;
    const Axis *axes = emitter->tiling->axes;
    const Type *pair = type_vector(cx, type_basic(TYPE_INT), 2);
    Node *origin = emit_variable(emitter, pair, "%s_origin", window->stem);
    Node *size = emit_variable(emitter, pair, "%s_size", window->stem);
    Node *read = node_clone(cx, window->loads.items[0]);
    Node *corner =
        quote_expression(cx, "add_sat((int2)($1, $2), (int2)($3, $4))", names_of(halo, 0)->first,
                         names_of(halo, 1)->first, build_int(cx, window->origin[0]),
                         build_int(cx, window->origin[1]));
    Node *room =
        quote_expression(cx, "(int2)($1, $2)", build_int(cx, axes[0].extent + window->border[0]),
                         build_int(cx, axes[1].extent + window->border[1]));
    if (may_read_outside(read)) {
        corner = quote_expression(cx, "min($1, get_image_dim($2))", corner, read->children[1]);
    } else {
        corner = quote_expression(cx, "max($1, 0)", corner);
        room = quote_expression(cx, "min(max(get_image_dim($1) - $2, 0), $3)", read->children[1],
                                origin, room);
    }
    emit_statement(cx, statements, emit_declaration(emitter, origin, corner));
    emit_statement(cx, statements, emit_declaration(emitter, size, room));
    halo->lengths[0] = build_member(cx, size, "x");
    halo->lengths[1] = build_member(cx, size, "y");
    edit_set_child(
        cx, read, read->count - 1,
        quote_expression(cx, "$1 + (int2)($2, $3)", origin, halo->places[0], halo->places[1]));
    Node *move = quote_statement(cx, "$1 = $2;", build_cell(halo, halo->places), read);
    emit_statement(cx, statements, for_all_cells(halo, &(Nodes){&move, 1, 1}));
    FOR_EACH (load, &window->loads)
        unroll_row(cx, *load);
    FOR_EACH (load, &window->loads)
        read_through_tile(halo, *load, origin, size);
}

void emit_windows(Emitter *emitter, Nodes *statements) {
    const size_t first = statements->count;
    FOR_EACH (window, &emitter->tiling->windows) {
        Halo halo = declare_halo(emitter, window);
        (window->is_image ? fill_from_image : fill_from_buffer)(&halo, statements);
    }
    edit_comment(emitter->cx, statements->items[first], "Copy the block's cells and their border.");
    emit_barrier(emitter, statements, true);
}
