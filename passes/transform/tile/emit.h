// Writing a tiled kernel. Code for a point is written wherever one is at hand: in the work-item
// that computes it, or in one that copies a cell for it. Each such place says where in the block
// the point lies, and the author's declarations of ids and indices follow as they are needed.
#ifndef CLOPT_PASSES_TRANSFORM_TILE_EMIT_H
#define CLOPT_PASSES_TRANSFORM_TILE_EMIT_H

#include "passes/transform/tile/tiling.h"

// The variables of the new code along one coordinate.
typedef struct CoordinateNames {
    const char *stem;
    Node *first;   // the block's first value
    Node *count;   // how many of its points there are
    Node *place;   // of the point at hand, within the block
    Node *counter; // of the loop over a work-item's own points
    Node *flags;   // for each place, whether any point there passes the guards; or NULL
} CoordinateNames;

// A declaration that is written out where its variable is first used.
typedef struct Definition {
    Node *declaration;
    bool is_written;
} Definition;

typedef struct Emitter {
    Tiling *tiling;
    Nest *nest;
    PassRun *run;
    Context *cx;
    CoordinateNames names[COORDINATE_NONE];
    Node *item; // the work-item's number in its group
    Node *cell; // the counter of a copy's loop
    VECTOR(Definition) definitions;
    VECTOR(size_t) written; // the definitions that are in scope
    Conjunctions guards;    // that the block's counts do not settle
    Map expanded;           // the variables that have an element for each of an item's points
    bool has_stored;        // to global memory, since the last barrier
    Nodes arrays;           // the declarations of local memory
    int64_t local_bytes;
} Emitter;

// ---- points.c ----

// A new variable of the kernel, as a name.
Node *emit_variable(Emitter *emitter, const Type *type, const char *format, ...) PRINTF_LIKE(3);
Node *emit_declaration(Emitter *emitter, const Node *variable, Node *value); // as const
void emit_local_array(Emitter *emitter, Node *declaration, const Type *type);
Node *emit_body(Context *cx, const Nodes *statements);
void emit_statement(Context *cx, Nodes *statements, Node *statement);
void emit_append(Context *cx, Nodes *statements, const Nodes *more);
// `for (int counter = 0; counter < bound; counter++)`, with `#pragma PRAGMA` unless that is NULL.
Node *emit_loop(Context *cx, const char *pragma, Node *counter, Node *bound, const Nodes *body);
// The number of the block that this group takes along a dimension.
Node *emit_block_number(const Emitter *emitter, int dimension);

typedef struct Scope {
    size_t definitions, written;
} Scope;

Scope emit_open_scope(const Emitter *emitter);
void emit_close_scope(Emitter *emitter, Scope scope);
void emit_define(Emitter *emitter, Node *declaration);
// Defines a tiled loop's counter for the trip at hand, which follows `done` others.
void emit_define_counter(Emitter *emitter, const CountedLoop *counted, Node *done);
// A copy of the author's code for the point at hand. What it needs is declared in `before`.
Node *emit_take(Emitter *emitter, Nodes *before, const Node *code);

// Tests that follow each other, each with the declarations that come before it.
typedef struct Guarded {
    Nodes tests;
    VECTOR(Nodes) declarations;
} Guarded;

Guarded emit_tests(Emitter *emitter, const Nodes *tests);
Nodes emit_guarded(Context *cx, const Guarded *guarded, const Nodes *body);
// Both of those, for a copy of the author's statements.
Nodes emit_under(Emitter *emitter, const Nodes *tests, const Nodes *statements);
// Adds the tests that the point at hand lies in the block, and those of the guards.
void emit_bounds(const Emitter *emitter, Nodes *tests);
void emit_guards(const Emitter *emitter, size_t count, Nodes *tests);

// Which of the work-items along an axis this one is.
Node *emit_lane(const Emitter *emitter, int axis);
// Defines the places of a work-item's own points, for code that emit_over_axis() is to repeat.
void emit_own_places(Emitter *emitter);
Nodes emit_over_axis(Emitter *emitter, int axis, const Nodes *body);
// The statements for each of a work-item's own points that passes the guards.
Node *emit_for_live_points(Emitter *emitter, const Nodes *statements);

// ---- block.c ----

// Declares where the block lies, and takes the guards that only shorten it.
void emit_block_bounds(Emitter *emitter, Nodes *statements);
// Notes which places are live, and returns the test that any is.
Node *emit_flags(Emitter *emitter, Nodes *statements);
// Returns the BLOCK, within `statements`, that runs for each block of the spread loop's trips.
Node *emit_spread_loop(Emitter *emitter, Nodes *statements);

// ---- stage.c ----

void emit_barrier(const Emitter *emitter, Nodes *statements, bool orders_global);
void emit_tiled_loop(Emitter *emitter, Stage *stage, Nodes *statements);
// The copies that come before the statements of a stage without a loop.
void emit_transposition(Emitter *emitter, Stage *stage, Nodes *statements);

// ---- halo.c ----

void emit_windows(Emitter *emitter, Nodes *statements);

// ---- copy.c ----

// The trips that a copy is for.
typedef struct TripWindow {
    const CountedLoop *counted; // NULL in a stage without a loop
    Node *first;
    Node *holds_trip, *holds_any; // tests for the trip at hand, and for any; NULL if that is sure
    Node *last_trip;              // of the loop, counted from `first`; only for copy_ahead()
} TripWindow;

// Declares the tile, and puts its cell for the point at hand in place of the operand's accesses.
void copy_declare_tile(Emitter *emitter, Operand *operand);
void copy_to_tile(Emitter *emitter, const Operand *operand, TripWindow window, Nodes *statements);
void copy_from_tile(Emitter *emitter, const Operand *operand, TripWindow window, Nodes *statements);
// The two halves of copy_to_tile(), with registers in between.
void copy_ahead(Emitter *emitter, Operand *operand, TripWindow window, Nodes *statements);
void copy_commit(Emitter *emitter, const Operand *operand, Nodes *statements);

// ---- expand.c ----

// Whether a variable of this type can be given zeros by its declaration.
bool expand_can_zero(const Type *type);
// `type name = {0};`, with as many braces as the type needs.
Node *expand_declare_zeroed(Context *cx, const Type *type, Name *name);
// Gives each variable that the statements declare, and that later code uses, an element for each of
// a work-item's points. Those are declared in `before`, and the statements then assign them. False
// once it has declined.
bool expand_variables(Emitter *emitter, Nodes *statements, Nodes *before);
// The element for the point at hand.
Node *expand_element(const Emitter *emitter, Node *name);

#endif
