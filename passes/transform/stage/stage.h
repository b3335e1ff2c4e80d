// What the parts of the stage pass share.
#ifndef CLOPT_PASSES_TRANSFORM_STAGE_STAGE_H
#define CLOPT_PASSES_TRANSFORM_STAGE_STAGE_H

#include "passes/analysis/access.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/bounds.h"
#include "passes/rewrite/version.h"

// The most trips of a loop with a run-time count that a window makes room for.
enum { MAX_RUN_TIME_TRIPS = 64 };

// One way across a window. Both ends are included, and both may mention the block's start and size.
typedef struct Interval {
    Polynomial first, last;
    int64_t least, most; // of its length, over all blocks
} Interval;

// An access that is served from a window: it reaches origin + row * pitch + column.
typedef struct Tap {
    Node *node;
    int64_t length; // in elements
    Polynomial row, column;
} Tap;

typedef VECTOR(Tap) Taps;

// A rectangle of a global buffer. The items of one block read, or write, every element of it.
typedef struct Window {
    Symbol *root;
    bool is_output;
    Polynomial origin, pitch; // the pitch is 0 if there is one row
    Interval rows, columns;
    Taps taps;
    Name *buffer;
} Window;

typedef VECTOR(Window) Windows;

typedef struct Staging {
    PassRun *run;
    Context *cx;
    Stretch stretch; // all that the work-items do
    // The loops over the outermost dimension of the group, which is cut into blocks.
    Nodes loops;
    int64_t trips, items_per_trip;
    int64_t block; // in trips
    int64_t buffers;
    Symbol *start, *count; // of the block at hand; not declared until the rewrite
    Windows windows;
    Bounds limits; // within which the windows are right
} Staging;

// ---- stage.c ----

// Whether a node of the stretch is one of `loops`.
bool stage_cuts(const Staging *staging, const Node *node);

// ---- window.c ----

// Fills in the windows and limits for the current block size.
void stage_find_windows(Staging *staging);
bool window_has_rows(const Window *window);
bool window_is_column(const Window *window);

// ---- order.c ----

// Whether a copy may stand in for one of `all`, the stretch's global accesses in source order.
bool stage_may_move(const Staging *staging, const Accesses *all, const Access *access);

// ---- offsets.c ----

// An integer as a `type`, and an access's offset from its root in elements. Both add to `provisos`.
Polynomial offsets_read(const Staging *staging, const Node *expression, const Type *type,
                        Provisos *provisos);
Polynomial offsets_read_access(const Staging *staging, const Access *access, Provisos *provisos);
// An offset from the root; and a length or a place in the buffer, as an int.
Node *offsets_build_source(Context *cx, const Window *window, Polynomial offset);
Node *offsets_build_count(Context *cx, Polynomial count);

// ---- emit.c ----

void stage_emit(Staging *staging);

#endif
