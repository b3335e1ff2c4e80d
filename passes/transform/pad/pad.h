// What the parts of the pad pass share.
#ifndef CLOPT_PASSES_TRANSFORM_PAD_PAD_H
#define CLOPT_PASSES_TRANSFORM_PAD_PAD_H

#include "passes/analysis/banks.h"
#include "passes/analysis/polynomial.h"
#include "passes/analysis/range.h"
#include "passes/framework/pass.h"

// A local array, or a __local pointer argument, and the padding that it gets.
typedef struct Padding {
    Symbol *array;
    int rank;              // 1 for a flat array or a pointer
    int64_t element_bytes; // of the innermost element
    int64_t bytes;         // of the whole; 0 if only the host knows

    // What its uses allow, in elements. Vectors must not be cut or shifted off their alignment.
    int64_t widest_vector;
    int64_t longest_period;
    bool may_leave_plane; // by a subscript, so that planes must get no spare rows

    // A flat array gets `spare` elements after every `period`, a power of two. An array of arrays
    // gets them after every row, and `spare_rows` after every plane.
    int64_t period, spare, spare_rows;
} Padding;

typedef enum PointerUseKind {
    POINTER_UNUSED,   // only measured, as in sizeof a[0]
    POINTER_CELL,     // reaches one element: a[i], *(a + i), atomic_inc(&a[i])
    POINTER_VECTOR,   // vloadn or vstoren
    POINTER_ALIAS,    // initializes a pointer variable
    POINTER_ARGUMENT, // goes to a helper
} PointerUseKind;

// What becomes of a pointer: `start` plus all `offsets` is what `user` gets.
typedef struct PointerUse {
    PointerUseKind kind;
    Node *start;
    Nodes offsets;    // in the tree, unless they are subtracted there
    Node *whole;      // the pointer with its offsets, or the subscript a[i]
    Node *user;       // the call or the VARIABLE
    Symbol *receiver; // the alias, or the helper's parameter
    int64_t width;    // of a vector
} PointerUse;

// ---- uses.c ----

// Returns NULL if the use is understood, else what it does: "is cast to another type".
const char *pad_follow_pointer(Context *cx, Node *pointer, PointerUse *use);
Polynomial pad_total_offset(Context *cx, const PointerUse *use);
// In elements, a vector's offset included; NULL if there are none.
Node *pad_sum_offsets(Context *cx, const PointerUse *use);
// The first argument of vloadn, the second of vstoren; NULL where that is 0.
Node *pad_vector_offset(const PointerUse *use);
// The expression for the length of the last dimension (0) or the one before it (1).
Node *pad_declared_length(const Symbol *array, int from_last);
// Checks every use, in helpers too, and fills in what they allow. Declines if it returns false.
bool pad_check_uses(PassRun *run, Padding *padding);

// ---- dissolve.c ----

// Turns the pointers into a flat array that start within a period into offsets.
void pad_dissolve_pointers(PassRun *run, Symbol *array);

// ---- carry.c ----

// These take the name of an array of arrays, as in `tile[y][x]`, and deal with a subscript that may
// run past its row. The first returns NULL if the second can, else what is wrong with the array.
const char *pad_check_carry(PassRun *run, Padding *padding, const Node *name);
void pad_carry(Context *cx, Ranges *ranges, const Node *name);

// ---- choose.c ----

Layout pad_layout(const Padding *padding);
int64_t pad_extra_bytes(const Padding *padding);
int64_t pad_turns(int banks, const WaveSites *sites, const Layout *layout);
// Picks the padding of at most `room` bytes with the fewest turns, and the smallest of those.
// False if none helps.
bool pad_choose(Padding *padding, int banks, const WaveSites *sites, int64_t room);

// ---- rewrite.c ----

typedef VECTOR(Padding) Paddings;
void pad_rewrite(PassRun *run, const Paddings *paddings);

#endif
