// A tiled loop. It is strip-mined, and software-pipelined so that a GPU's loads are under way while
// it computes:
//
//     for (next = 0; next < trips + depth; next += depth) {
//         load the cells of the trips from `next` on into registers
//         run the trips before `next`, which the tiles hold
//         barrier
//         store the tiles that those wrote; move the registers into the tiles
//         barrier
//     }
#include "passes/analysis/overflow.h"
#include <inttypes.h>

#include "passes/rewrite/compose.h"
#include "passes/transform/tile/emit.h"

enum { UNROLLED_TRIPS = 32 };

// The variables of one tiled loop.
typedef struct Strips {
    Emitter *emitter;
    Stage *stage;
    Nodes body; // without its definitions
    bool diverges;
    Node *trips; // in all
    Node *done;  // before those that the tiles hold
    Node *held;  // by the tiles
} Strips;

void emit_barrier(const Emitter *emitter, Nodes *statements, bool orders_global) {
    if (emitter->tiling->items == 1)
        return;
    Node *barrier = quote_statement(
        emitter->cx, orders_global ? "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"
                                   : "barrier(CLK_LOCAL_MEM_FENCE);");
    VECTOR_PUSH(emitter->cx, statements, barrier);
}

// ---- Whether points may take different ways through the body ----

static bool is_branch(const Node *node) {
    return node_is_choice(node) ? node->kind == NODE_IF || !effects_is_harmless(node)
                                : node->kind == NODE_SWITCH || loop_repeats(node);
}

static bool calls_branch(Context *cx, const Node *node) {
    const Node *callee = node->kind == NODE_CALL ? call_definition(node) : NULL;
    const Nodes functions = callee ? function_with_callees(cx, callee) : (Nodes){0};
    FOR_EACH (function, &functions)
        FOR_EACH_NODE (part, *function)
            if (is_branch(part))
                return true;
    return false;
}

static bool diverges_at(const Emitter *emitter, Node *node) {
    CountedLoop counted;
    if (!is_branch(node))
        return calls_branch(emitter->cx, node);
    if (node_is_loop(node))
        return !tiling_can_share(emitter->nest, node, &counted);
    return nest_variation(emitter->nest, node->children[0]) &
           (VARIES_WITH_DATA | tiling_variation(emitter->tiling));
}

static bool diverges(const Strips *strips) {
    FOR_EACH (statement, &strips->body)
        FOR_EACH_NODE (node, *statement)
            if (diverges_at(strips->emitter, node))
                return true;
    return false;
}

// ---- Computing ----

static Nodes over_trips(const Strips *strips, const Nodes *body, bool unrolls) {
    Emitter *emitter = strips->emitter;
    const int64_t depth = emitter->tiling->depth;
    const char *pragma = string_format(emitter->cx, "unroll %" PRId64,
                                       depth < UNROLLED_TRIPS ? depth : UNROLLED_TRIPS);
    Nodes loop = {0};
    emit_statement(emitter->cx, &loop,
                   emit_loop(emitter->cx, unrolls && emitter->tiling->items > 1 ? pragma : NULL,
                             emitter->names[COORDINATE_TRIP].place, strips->held, body));
    return loop;
}

// All of a work-item's points make each trip together, and share the cells that they load. A CPU
// has registers for one row of them.
static Node *compute_side_by_side(const Strips *strips) {
    Emitter *emitter = strips->emitter;
    const Scope scope = emit_open_scope(emitter);
    emit_own_places(emitter);
    emit_define_counter(emitter, &strips->stage->counted, strips->done);
    Nodes code = emit_under(emitter, &(Nodes){0}, &strips->body);
    emit_close_scope(emitter, scope);
    code = emit_over_axis(emitter, 0, &code);
    if (emitter->tiling->items == 1) {
        code = over_trips(strips, &code, false);
        code = emit_over_axis(emitter, 1, &code);
    } else {
        code = emit_over_axis(emitter, 1, &code);
        code = over_trips(strips, &code, true);
    }
    return emit_body(emitter->cx, &code);
}

// Each point that exists makes all the trips in its turn.
static Node *compute_in_turn(const Strips *strips) {
    Emitter *emitter = strips->emitter;
    const Scope scope = emit_open_scope(emitter);
    Nodes tests = {0}, head = {0};
    emit_own_places(emitter);
    emit_bounds(emitter, &tests);
    emit_guards(emitter, emitter->guards.count, &tests);
    const Guarded guarded = emit_tests(emitter, &tests);
    emit_define_counter(emitter, &strips->stage->counted, strips->done);
    head = emit_under(emitter, &(Nodes){0}, &strips->body);
    const Nodes loop = over_trips(strips, &head, tiling_points(emitter->tiling) == 1);
    Nodes code = emit_guarded(emitter->cx, &guarded, &loop);
    emit_close_scope(emitter, scope);
    for (int axis = 0; axis < MAX_AXES; axis++)
        code = emit_over_axis(emitter, axis, &code);
    return emit_body(emitter->cx, &code);
}

static Node *compute(const Strips *strips) {
    Emitter *emitter = strips->emitter;
    Context *cx = emitter->cx;
    const Tiling *tiling = emitter->tiling;
    if (tiling_points(tiling) == 1)
        return compute_in_turn(strips);
    if (strips->stage->speculates)
        return compute_side_by_side(strips);
    // Two arms that both end in a divergent branch are a tail that no barrier can close.
    if (emitter->guards.count || (strips->diverges && tiling->items > 1))
        return compute_in_turn(strips);
    Node *is_full = NULL;
    for (int i = tiling->rank; i--;) {
        Node *count = emitter->names[tiling->axes[i].coordinate].count;
        Node *test = build_binary(cx, OP_EQUAL, count, build_int(cx, tiling->axes[i].extent));
        is_full = compose_join(cx, OP_AND, is_full, test);
    }
    Node *together = compute_side_by_side(strips);
    return quote_statement(cx, "if ($1) { $2 } else { $3 }", is_full, together,
                           compute_in_turn(strips));
}

// ---- The loop ----

static void comment_from(Emitter *emitter, const Nodes *statements, size_t first,
                         const char *text) {
    if (first < statements->count)
        edit_comment(emitter->cx, statements->items[first], text);
}

static TripWindow held_window(const Strips *strips) {
    const Emitter *emitter = strips->emitter;
    Node *trip = emitter->names[COORDINATE_TRIP].place;
    return (TripWindow){&strips->stage->counted, strips->done,
                        .holds_trip = build_binary(emitter->cx, OP_LESS, trip, strips->held)};
}

static bool has_written_tile(const Stage *stage) {
    FOR_EACH (operand, &stage->operands)
        if (operand->placement == IN_TILE && operand->is_written)
            return true;
    return false;
}

static void store_written_tiles(const Strips *strips, Nodes *body) {
    const size_t first = body->count;
    FOR_EACH (operand, &strips->stage->operands)
        if (operand->placement == IN_TILE && operand->is_written)
            copy_from_tile(strips->emitter, operand, held_window(strips), body);
    comment_from(strips->emitter, body, first, "Store the results in memory order.");
}

static Node *build_depth(const Strips *strips) {
    return build_value(strips->emitter->cx,
                       value_of_integer(strips->trips->type, strips->emitter->tiling->depth));
}

static Node *pipelined_loop(const Strips *strips) {
    Emitter *emitter = strips->emitter;
    Context *cx = emitter->cx;
    Node *depth = build_int(cx, emitter->tiling->depth), *trips = strips->trips;
    Node *next = emit_variable(emitter, trips->type, "next");
    const TripWindow window = {
        &strips->stage->counted, next,
        quote_expression(cx, "$1 + $2 < $3", next, emitter->names[COORDINATE_TRIP].place, trips),
        build_binary(cx, OP_LESS, next, trips), quote_expression(cx, "$1 - $2 - 1", trips, next)};
    Nodes body = {0};
    FOR_EACH (operand, &strips->stage->operands)
        if (operand->placement == IN_TILE && operand->is_read)
            copy_ahead(emitter, operand, window, &body);
    comment_from(emitter, &body, 0, "Fetch the next trips' cells in memory order.");

    size_t first = body.count;
    emit_statement(
        cx, &body,
        emit_declaration(emitter, strips->done, build_binary(cx, OP_SUBTRACT, next, depth)));
    emit_statement(cx, &body,
                   emit_declaration(emitter, strips->held,
                                    quote_expression(cx, "$1 ? min($2 - $3, $4) : 0", next, trips,
                                                     strips->done, build_depth(strips))));
    emit_statement(cx, &body, compute(strips));
    comment_from(emitter, &body, first, "Run the trips that the tiles hold.");
    emit_barrier(emitter, &body, has_written_tile(strips->stage));

    store_written_tiles(strips, &body);
    first = body.count;
    FOR_EACH (operand, &strips->stage->operands)
        if (operand->placement == IN_TILE && operand->is_read)
            copy_commit(emitter, operand, &body);
    comment_from(emitter, &body, first, "Refill the tiles.");
    emit_barrier(emitter, &body, true);
    return quote_statement(cx, "for ($1 $2 = 0; $2 < $3 + $4; $2 += $4) $5",
                           build_type(cx, trips->type), next, trips, depth, build_block(cx, &body));
}

static Node *plain_loop(const Strips *strips) {
    Emitter *emitter = strips->emitter;
    Context *cx = emitter->cx;
    Nodes body = {0};
    emit_statement(cx, &body,
                   emit_declaration(emitter, strips->held,
                                    quote_expression(cx, "min($1 - $2, $3)", strips->trips,
                                                     strips->done, build_depth(strips))));
    FOR_EACH (operand, &strips->stage->operands)
        if (operand->placement == IN_TILE && operand->is_read)
            copy_to_tile(emitter, operand, held_window(strips), &body);
    comment_from(emitter, &body, 1, "Fill the tiles in memory order.");
    emit_statement(cx, &body,
                   edit_comment(cx, compute(strips), "Run the trips that the tiles hold."));
    store_written_tiles(strips, &body);
    return quote_statement(cx, "for ($1 $2 = 0; $2 < $3; $2 += $4) $5",
                           build_type(cx, strips->trips->type), strips->done, strips->trips,
                           build_int(cx, emitter->tiling->depth), build_block(cx, &body));
}

static Nodes read_body(Emitter *emitter, const CountedLoop *counted) {
    Context *cx = emitter->cx;
    const Nodes statements = statement_list(emitter->cx, loop_body(counted->loop));
    Nodes body = {0};
    FOR_EACH (statement, &statements) {
        if (nest_is_definition(emitter->nest, *statement))
            emit_define(emitter, *statement);
        else
            emit_statement(cx, &body, *statement);
    }
    return body;
}

static void declare_tiles(Emitter *emitter, Stage *stage) {
    FOR_EACH (operand, &stage->operands)
        if (operand->placement == IN_TILE)
            copy_declare_tile(emitter, operand);
}

void emit_tiled_loop(Emitter *emitter, Stage *stage, Nodes *statements) {
    Context *cx = emitter->cx;
    const CountedLoop *counted = &stage->counted;
    const Type *type = trips_type(cx, counted);
    const char *stem = counted->counter.variable->name->text;
    Strips strips = {emitter, stage, .trips = emit_variable(emitter, type, "%s_trips", stem),
                     .done = emit_variable(emitter, type, "%s_done", stem),
                     .held = emit_variable(emitter, type_basic(TYPE_INT), "%s_held", stem)};
    Node *trips = emit_take(emitter, statements,
                            trips_build(cx, counted, counted->counter.start, counted->bound));
    emit_statement(cx, statements, emit_declaration(emitter, strips.trips, trips));

    const Scope scope = emit_open_scope(emitter);
    nest_enter_loop(emitter->nest, counted, variation_along(COORDINATE_TRIP));
    strips.body = read_body(emitter, counted);
    const Nodes signed_operations = stage->speculates && tiling_points(emitter->tiling) > 1
                                        ? stage_signed_operations(emitter->nest, stage)
                                        : (Nodes){0};
    strips.diverges = diverges(&strips);
    declare_tiles(emitter, stage);
    overflow_make_unsigned(cx, &signed_operations);
    Node *loop = emitter->tiling->items > 1 ? pipelined_loop(&strips) : plain_loop(&strips);
    emit_statement(cx, statements, edit_set_origin(loop, counted->loop));
    emit_close_scope(emitter, scope);
}

void emit_transposition(Emitter *emitter, Stage *stage, Nodes *statements) {
    const size_t first = statements->count;
    declare_tiles(emitter, stage);
    FOR_EACH (operand, &stage->operands)
        if (operand->placement == IN_TILE)
            copy_to_tile(emitter, operand, (TripWindow){0}, statements);
    comment_from(emitter, statements, first, "Load in memory order, to use across it.");
    emit_barrier(emitter, statements, true);
}
