// What to tile in a nest, and how. tile.c runs the steps:
//
//     normalize.c, nest.c    read the kernel as a loop nest
//     operands.c, place.c    choose the axes, and the accesses that pass through tiles
//     schedule.c             choose the sizes
//     emit.c                 writes the kernel, with block.c, points.c and copy.c
#ifndef CLOPT_PASSES_TRANSFORM_TILE_TILING_H
#define CLOPT_PASSES_TRANSFORM_TILE_TILING_H

#include "passes/analysis/dependence.h"
#include "passes/transform/tile/nest.h"

typedef enum Placement { IN_MEMORY, IN_REGISTER, IN_TILE } Placement;

// The accesses of a stage that name the same cell.
typedef struct Operand {
    Accesses accesses;
    Node *lvalue;     // one of them, which every point makes on every trip; NULL if there is none
    const Type *type; // of the cell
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
} Stage;

// A coordinate along which a group takes a block of points.
typedef struct Axis {
    Coordinate coordinate;
    int64_t extent; // of the block
    int64_t items;  // that share those points evenly
} Axis;

enum { MAX_AXES = 2 };

typedef struct Tiling {
    Nest nest;
    VECTOR(Stage) stages;
    Dependences *dependences;

    int rank;
    Axis axes[MAX_AXES]; // neighbouring work-items take neighbouring points along the first
    int64_t items;       // in a group; any beyond the axes' only help to copy
    int64_t depth;       // the trips that a tile holds
    int64_t parts;       // the groups that share one block's trips of the spread loop
} Tiling;

// What the user asked for; 0 leaves a choice to the schedule.
typedef struct TileRequest {
    bool tiles, spreads;
    uint32_t spread_line; // of the loop
    int64_t width, height, depth, items, parts;
} TileRequest;

// operands.c
void tiling_find_stages(Tiling *tiling);
Operands operands_of(const Nest *nest, const Node *region, const Nodes *statements);
// Whether neighbours along the coordinate access neighbouring cells.
bool access_follows(const Nest *nest, const Access *access, Coordinate coordinate,
                    const Stage *stage);

// place.c. The first returns false once it has declined.
bool tiling_check_spread(Tiling *tiling);
void tiling_choose_axes(Tiling *tiling);
// Drops the stages that are left without a tile. Returns why the last such stage was, or NULL.
const char *tiling_place_operands(Tiling *tiling);
// Edits the kernel, so that an operand that is placed in a register becomes a variable.
void tiling_promote(Tiling *tiling);
// NULL if the block has one point along that coordinate.
const Axis *tiling_axis(const Tiling *tiling, Coordinate coordinate);
Variation tiling_variation(const Tiling *tiling); // of the points of one block

// schedule.c. The first returns false once it has declined.
bool tiling_schedule(Tiling *tiling, const TileRequest *request);
bool tiling_has_loop(const Tiling *tiling);    // that is tiled
int64_t axis_points(const Axis *axis);         // of one work-item
int64_t tiling_points(const Tiling *tiling);   // likewise, along all axes
int64_t tiling_extent(const Tiling *tiling, Coordinate coordinate);

// A tile as it lies in memory: `rows` may be none, and each row ends in `padding` spare cells.
typedef struct TileLayout {
    Coordinate rows, columns;
    int64_t padding;
} TileLayout;

TileLayout tile_layout(const Tiling *tiling, const Operand *operand);
int64_t tiling_local_bytes(const Tiling *tiling);

// emit.c. False once it has declined.
bool tiling_emit(Tiling *tiling);

#endif
