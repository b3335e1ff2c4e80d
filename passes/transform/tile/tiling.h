// What to tile in a nest, and how. tile.c runs the steps:
//
//     normalize.c, scopes.c  leave each index a function of the ids and the counters
//     spaces.c, rebase.c     find the spaces of generic pointers, and give loops common bounds
//     nest.c                 reads the kernel as a loop nest
//     spread.c               takes the trips of one loop for work-items, if that is asked
//     operands.c, axes.c     find the accesses, and the axes of a block
//     place.c                chooses those that pass through tiles
//     recurrence.c           keeps what one trip stores for the next in a variable
//     window.c, image.c      or else find loads that neighbours have in common
//     layout.c               checks that the sizes fit
//     emit.c                 writes the kernel, with the files that emit.h names
#ifndef CLOPT_PASSES_TRANSFORM_TILE_TILING_H
#define CLOPT_PASSES_TRANSFORM_TILE_TILING_H

#include "passes/analysis/dependence.h"
#include "passes/rewrite/cells.h"
#include "passes/rewrite/guard.h"
#include "passes/transform/tile/nest.h"

enum { WAVE_ITEMS = 32 }; // along the first axis, so that a wave stores one stretch

typedef enum Placement { IN_MEMORY, IN_REGISTER, IN_TILE } Placement;

// The accesses of a stage that name the same cell.
typedef struct Operand {
    Accesses accesses;
    Node *lvalue;        // of the first, if every point makes that on every trip; else NULL
    const Type *type;    // of the cell
    Variation variation; // of its address
    bool is_read, is_written;
    Placement placement;
    // A tile's cells are copied along `minor`, which follows memory. `major` may be none.
    Coordinate major, minor;
    Node *tile, *ahead; // the array, and the registers that hold its next contents
} Operand;

typedef VECTOR(Operand) Operands;

// A loop whose operands pass through tiles, or else the statements of a kernel without such a loop.
typedef struct Stage {
    CountedLoop counted; // `loop` is NULL for the latter
    Operands operands;
    bool speculates; // points that do not exist may run the loop too
} Stage;

// A coordinate along which a group takes a block of points.
typedef struct Axis {
    Coordinate coordinate;
    int64_t extent; // of the block
    int64_t items;  // that share those points evenly
} Axis;

enum { MAX_AXES = 2 };

// The loop along whose trips a window moves over one axis.
typedef struct Slide {
    CountedLoop counted; // `loop` is NULL if there is none
    bool is_reversed;    // the counter is subtracted from the id
} Slide;

typedef struct PathCondition {
    Node *test;
    bool truth;
} PathCondition;

// Loads of cells near a point's own, which one tile serves: the block's cells and a border.
typedef struct Window {
    Nodes loads;
    const Type *type;
    const char *stem;
    int64_t border[MAX_AXES];
    bool is_image;
    int64_t origin[MAX_AXES]; // of an image's tile, from the block's first point
    // Of a buffer, the way to its first load:
    Slide slides[MAX_AXES];
    VECTOR(PathCondition) conditions;
    Nodes definitions;
} Window;

typedef VECTOR(Window) Windows;

typedef struct Tiling {
    Nest nest;
    VECTOR(Stage) stages;
    Windows windows; // a tiling has these or stages
    Dependences *dependences;
    Guard requirements; // of the launch
    bool tests_overlap;

    int rank;
    Axis axes[MAX_AXES]; // neighbouring work-items take neighbouring points along the first
    int64_t items;       // in a group; any beyond the axes' only help to copy
    int64_t depth;       // the trips that a tile holds
    int64_t parts;       // the groups that share one block's trips of the spread loop
    bool clamps;         // a fetch beyond the block repeats its last cell, and needs no test
    int64_t kept_words;  // of the variables that a point keeps through a tiled loop
} Tiling;

// What the user asked for; a size of 0 is left to the advisor.
typedef struct TileRequest {
    bool tiles, spreads, clamps;
    bool regroups;        // in blocks, with no tile
    uint32_t spread_line; // of the loop
    int64_t width, height, depth, items, parts;
} TileRequest;

// The planner's part, which the pass finds in PassRun.advisor.
typedef struct TileAdvisor {
    void (*propose_sizes)(Tiling tiling, TileRequest *request);
} TileAdvisor;

// tile.c: all but the sizes. It edits the kernel, even where it declines and returns false.
bool tiling_plan(PassRun *run, const TileRequest *request, Tiling *tiling);
// Adds the tests that the answers about dependences have needed so far to the requirements.
void tiling_require_tests(Tiling *tiling);

// spread.c: the loop on that line, or for 0 the largest that stores. False once it has declined.
bool tiling_spread(Tiling *tiling, uint32_t line);

// operands.c
void tiling_find_stages(Tiling *tiling);
Operands operands_of(const Nest *nest, const Node *region, const Nodes *statements);
// Whether a loop makes the same trips for all points.
bool tiling_can_share(const Nest *nest, Node *loop, CountedLoop *counted);
// In bytes, for comparing two in one region; not valid if a part of it may wrap there.
Polynomial exact_address(Context *cx, const Node *lvalue, const Node *region);
// The operand's cell in terms of the loop's counter and of variables from before the loop, or NULL.
Node *operand_cell_outside(Context *cx, const Operand *operand, const Node *loop);
// The same with a new variable to stand for it, and the rewrite by which such variables do.
Cell operand_cell(PassRun *run, const Operand *operand, const Node *loop, const char *suffix);
void stage_replace_cells(Context *cx, const Stage *stage, const Cells *cells);
// The name of the buffer, for those of new variables.
const char *access_stem(const Access *access);
// Whether a tile, or a variable, can hold what an access moves.
bool access_can_be_held(const Access *access);
// Whether neighbours along the coordinate access neighbouring cells.
bool access_follows(const Nest *nest, const Access *access, Coordinate coordinate,
                    const Stage *stage);

// window.c and image.c, once the axes are chosen.
void tiling_find_windows(Tiling *tiling);
void tiling_find_images(Tiling *tiling);

// axes.c
void tiling_choose_axes(Tiling *tiling);
// NULL if the block has one point along that coordinate.
const Axis *tiling_axis(const Tiling *tiling, Coordinate coordinate);
Variation tiling_variation(const Tiling *tiling);                    // of the points of one block
bool tiling_is_common(const Tiling *tiling, const Node *expression); // to all of those

// A guard's term of the form `id < limit` or `id <= limit`, which only shortens a block.
typedef struct UpperBound {
    int dimension;
    const Node *id;
    Operator comparison;
    const Node *limit;
} UpperBound;

bool tiling_upper_bound(const Tiling *tiling, const Node *term, UpperBound *result);
// Whether each term of the guards is such a bound, or common to the block.
bool tiling_is_rectangular(const Tiling *tiling);

// place.c. Drops the stages that get no tile. Returns why the last such stage did not, or NULL.
const char *tiling_place_operands(Tiling *tiling);

// speculate.c, once the operands are placed.
bool stage_can_speculate(const Tiling *tiling, const Stage *stage);
// Those that could then overflow.
Nodes stage_signed_operations(const Nest *nest, const Stage *stage);

// recurrence.c. Returns whether there were any: the kernel must then be typed and read again.
bool tiling_forward_recurrences(Tiling *tiling);

// layout.c. The first two return false once they have declined.
bool tiling_set_sizes(Tiling *tiling, const TileRequest *request);
bool tiling_check_memory(const Tiling *tiling, int64_t bytes, int64_t room);
bool tiling_has_loop(const Tiling *tiling);  // that is tiled
int64_t axis_points(const Axis *axis);       // of one work-item
int64_t tiling_points(const Tiling *tiling); // likewise, along all axes
int64_t tiling_block_points(const Tiling *tiling);
int64_t tiling_extent(const Tiling *tiling, Coordinate coordinate);

// A tile as it lies in memory: `rows` may be none, and each row ends in `padding` spare cells.
typedef struct TileLayout {
    Coordinate rows, columns;
    int64_t padding;
} TileLayout;

TileLayout tile_layout(const Tiling *tiling, const Operand *operand);
int64_t tiling_local_bytes(const Tiling *tiling);
int64_t tiling_room(const Tiling *tiling); // for those bytes
// Counts Tiling.kept_words.
int64_t tiling_kept_words(const Tiling *tiling);

// emit.c. False once it has declined.
bool tiling_emit(Tiling *tiling);

#endif
