// Copies between memory and a tile. Neighbouring work-items take neighbouring cells, and each finds
// a cell's address by the author's own expression, for a point and a trip that access it.
#include "passes/rewrite/compose.h"
#include "passes/transform/tile/emit.h"

static int64_t cells_of(const Emitter *emitter, const Operand *operand) {
    return tiling_extent(emitter->tiling, operand->major) *
           tiling_extent(emitter->tiling, operand->minor);
}

static int64_t cells_for_each_item(const Emitter *emitter, const Operand *operand) {
    return (cells_of(emitter, operand) + emitter->tiling->items - 1) / emitter->tiling->items;
}

static Node *index_tile(const Emitter *emitter, const Operand *operand, Node *major, Node *minor) {
    const TileLayout layout = tile_layout(emitter->tiling, operand);
    const bool is_turned = layout.columns != operand->minor;
    Node *cell = operand->tile;
    if (layout.rows != COORDINATE_NONE)
        cell = quote_expression(emitter->cx, "$1[$2]", cell, is_turned ? minor : major);
    return quote_expression(emitter->cx, "$1[$2]", cell, is_turned ? major : minor);
}

static Node *build_tile_cell(const Emitter *emitter, const Operand *operand) {
    Node *major = operand->major == COORDINATE_NONE ? NULL : emitter->names[operand->major].place;
    return index_tile(emitter, operand, major, emitter->names[operand->minor].place);
}

void copy_declare_tile(Emitter *emitter, Operand *operand) {
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    const TileLayout layout = tile_layout(tiling, operand);
    const Type *type = type_qualified(cx, operand->type, SPACE_LOCAL, false);
    type = type_array(cx, type, tiling_extent(tiling, layout.columns) + layout.padding);
    if (layout.rows != COORDINATE_NONE)
        type = type_array(cx, type, tiling_extent(tiling, layout.rows));
    operand->tile =
        emit_variable(emitter, type, "%s_tile", access_stem(&operand->accesses.items[0]));
    const bool is_read_in_vectors = layout.padding != 1 && type_size(operand->type) < 16;
    Node *declaration = is_read_in_vectors
                            ? quote_statement(cx, "$1 $2 __attribute__((aligned(16)));",
                                              build_type(cx, type), operand->tile)
                            : build_declaration(cx, type, operand->tile->name, NULL);
    emit_local_array(emitter, declaration, type);
    FOR_EACH (access, &operand->accesses)
        edit_replace(cx, access->node, build_tile_cell(emitter, operand));
}

// ---- Which cells a work-item copies ----

// What one copy does for each cell of the tile that falls to a work-item.
typedef struct Move {
    Node *clear; // runs first, unless it is NULL
    Nodes tests;
    Node *statement;
    Node *last_trip; // if not NULL, a cell beyond that trip or the block stands for the last one
} Move;

static void define_place(Emitter *emitter, const Move *move, Coordinate coordinate, Node *value) {
    Context *cx = emitter->cx;
    if (coordinate == COORDINATE_NONE)
        return;
    const CoordinateNames *names = &emitter->names[coordinate];
    if (move->last_trip && coordinate == COORDINATE_TRIP)
        value = quote_expression(
            cx, "min($1, $2)", build_conversion(cx, move->last_trip->type, value), move->last_trip);
    else if (move->last_trip)
        value = quote_expression(cx, "min($1, $2 - 1)",
                                 build_conversion(cx, names->count->type, value), names->count);
    emit_define(emitter, emit_declaration(emitter, names->place, value));
}

// Of the cell at hand, among those that fall to a work-item.
typedef struct CellPlaces {
    Node *major, *minor;
} CellPlaces;

static CellPlaces own_cell(const Emitter *emitter, const Operand *operand) {
    Context *cx = emitter->cx;
    const int64_t items = emitter->tiling->items;
    const int64_t length = tiling_extent(emitter->tiling, operand->minor);
    Node *item = emitter->item, *cell = emitter->cell;
    Node *minor = item,
         *major = cells_for_each_item(emitter, operand) > 1 ? cell : build_int(cx, 0);
    if (length > items) {
        Node *turns = build_int(cx, length / items);
        Node *turn =
            operand->major == COORDINATE_NONE ? cell : build_binary(cx, OP_REMAINDER, cell, turns);
        minor = compose_scaled_offset(cx, item, items, turn);
        major = build_binary(cx, OP_DIVIDE, cell, turns);
    } else if (length < items && operand->major != COORDINATE_NONE) {
        minor = build_binary(cx, OP_REMAINDER, item, build_int(cx, length));
        major = compose_scaled_offset(cx, build_binary(cx, OP_DIVIDE, item, build_int(cx, length)),
                                      items / length, major);
    }
    return (CellPlaces){major, minor};
}

static Nodes loop_over_place(Emitter *emitter, Coordinate coordinate, const Nodes *body) {
    Context *cx = emitter->cx;
    Nodes loop = {0};
    if (coordinate == COORDINATE_NONE)
        return *body;
    Node *statement = emit_loop(cx, NULL, emitter->names[coordinate].place,
                                build_int(cx, tiling_extent(emitter->tiling, coordinate)), body);
    VECTOR_PUSH(cx, &loop, statement);
    return loop;
}

static Node *for_own_cells(Emitter *emitter, const Operand *operand, const Move *move) {
    Context *cx = emitter->cx;
    const int64_t items = emitter->tiling->items, cells = cells_of(emitter, operand);
    const Scope scope = emit_open_scope(emitter);
    if (items > 1) {
        const CellPlaces places = own_cell(emitter, operand);
        define_place(emitter, move, operand->major, places.major);
        define_place(emitter, move, operand->minor, places.minor);
    }
    Nodes code = {0};
    if (move->clear)
        emit_statement(cx, &code, emit_take(emitter, &code, move->clear));
    Node *statement = move->statement;
    const Nodes guarded = emit_under(emitter, &move->tests, &(Nodes){&statement, 1, 1});
    emit_append(cx, &code, &guarded);
    emit_close_scope(emitter, scope);
    if (items == 1) {
        code = loop_over_place(emitter, operand->minor, &code);
        code = loop_over_place(emitter, operand->major, &code);
    } else if (cells < items) {
        return quote_statement(cx, "if ($1 < $2) $3", emitter->item, build_int(cx, cells),
                               emit_body(cx, &code));
    } else if (cells > items) {
        return emit_loop(cx, "unroll", emitter->cell, build_int(cx, cells / items), &code);
    }
    return emit_body(cx, &code);
}

// ---- Which cells the original accesses ----

static Nodes tests_for_cell(const Emitter *emitter, const Operand *operand, TripWindow window) {
    Context *cx = emitter->cx;
    Nodes tests = {0};
    if (!window.counted) {
        emit_bounds(emitter, &tests);
        emit_guards(emitter, emitter->guards.count, &tests);
        return tests;
    }
    const Coordinate axis = operand->minor == COORDINATE_TRIP ? operand->major : operand->minor;
    const bool has_trips = operand->minor == COORDINATE_TRIP || operand->major == COORDINATE_TRIP;
    Node *test = has_trips ? window.holds_trip : window.holds_any;
    if (axis != COORDINATE_NONE) {
        const CoordinateNames *names = &emitter->names[axis];
        Node *is_live = names->flags ? quote_expression(cx, "$1[$2]", names->flags, names->place)
                                     : build_binary(cx, OP_LESS, names->place, names->count);
        test = compose_join(cx, OP_AND, is_live, test);
    }
    VECTOR_PUSH(cx, &tests, test);
    return tests;
}

static Node *copy(Emitter *emitter, const Operand *operand, TripWindow window, Move move) {
    const Scope scope = emit_open_scope(emitter);
    if (window.counted)
        emit_define_counter(emitter, window.counted, window.first);
    if (!move.last_trip)
        move.tests = tests_for_cell(emitter, operand, window);
    Node *code = for_own_cells(emitter, operand, &move);
    emit_close_scope(emitter, scope);
    return code;
}

// In a loop, points that do not exist may read their cells too.
void copy_to_tile(Emitter *emitter, const Operand *operand, TripWindow window, Nodes *statements) {
    Context *cx = emitter->cx;
    Node *cell = build_tile_cell(emitter, operand);
    const Move move = {window.counted ? quote_statement(cx, "$1 = 0;", cell) : NULL,
                       .statement = quote_statement(cx, "$1 = $2;", cell, operand->lvalue)};
    emit_statement(cx, statements, copy(emitter, operand, window, move));
}

void copy_from_tile(Emitter *emitter, const Operand *operand, TripWindow window,
                    Nodes *statements) {
    Context *cx = emitter->cx;
    Node *cell = build_tile_cell(emitter, operand);
    const Move move = {.statement = quote_statement(cx, "$1 = $2;", operand->lvalue, cell)};
    emit_statement(cx, statements, copy(emitter, operand, window, move));
}

// ---- Fetching ahead ----

static Node *build_register(const Emitter *emitter, const Operand *operand) {
    return cells_for_each_item(emitter, operand) > 1
               ? quote_expression(emitter->cx, "$1[$2]", operand->ahead, emitter->cell)
               : operand->ahead;
}

void copy_ahead(Emitter *emitter, Operand *operand, TripWindow window, Nodes *statements) {
    Context *cx = emitter->cx;
    const int64_t cells = cells_for_each_item(emitter, operand);
    const Type *type = cells > 1 ? type_array(cx, operand->type, cells) : operand->type;
    operand->ahead =
        emit_variable(emitter, type, "%s_ahead", access_stem(&operand->accesses.items[0]));
    Node *declaration = expand_declare_zeroed(cx, type, operand->ahead->name);
    VECTOR_PUSH(cx, statements, declaration);
    const bool clamps = emitter->tiling->clamps && !emitter->guards.count;
    const Move move = {.statement = quote_statement(
                           cx, "$1 = $2;", build_register(emitter, operand), operand->lvalue),
                       .last_trip = clamps ? window.last_trip : NULL};
    Node *code = copy(emitter, operand, window, move);
    emit_statement(cx, statements,
                   clamps ? quote_statement(cx, "if ($1) $2", window.holds_any, code) : code);
}

void copy_commit(Emitter *emitter, const Operand *operand, Nodes *statements) {
    Context *cx = emitter->cx;
    const CellPlaces places = own_cell(emitter, operand);
    Node *cell = index_tile(emitter, operand, places.major, places.minor);
    const Move move = {.statement =
                           quote_statement(cx, "$1 = $2;", cell, build_register(emitter, operand))};
    emit_statement(cx, statements, for_own_cells(emitter, operand, &move));
}
