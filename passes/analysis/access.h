// The memory accesses of a subtree, each as a root and an offset.
//
//     __global float *row = image + y * pitch;
//     row[x + 1]    is    root `image`, offset y * pitch + x + 1
#ifndef CLOPT_PASSES_ANALYSIS_ACCESS_H
#define CLOPT_PASSES_ANALYSIS_ACCESS_H

#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/framework/settings.h"

// Where a pointer points, or an lvalue lies.
typedef struct Address {
    // The pointer parameter, array or variable that it is derived from, through casts, arithmetic
    // and local pointers; NULL if that is not known.
    Symbol *root;
    // From the root's start, in its elements; arrays of arrays count as flat. It is built with
    // POLYNOMIAL_INDEX, and is not valid where it is not known.
    Polynomial offset;
    // The same from `base`, which is the root or, where the way from there is not known, the
    // pointer variable that is: `p` for `p[1]` in a loop that moves p at will.
    Atom base;
    Polynomial relative;
    // It is a member or a lane of what the offset and the length describe.
    bool is_inside;
} Address;

typedef enum AccessKind {
    ACCESS_LVALUE, // a[i], *p, p->m, a[i].x, or a variable that is not private or has escaped
    ACCESS_VECTOR, // vloadn, vstoren
    ACCESS_CALL,   // any other call that reaches memory: one access for each way that it does
} AccessKind;

typedef struct Access {
    AccessKind kind;
    Node *node;       // the whole lvalue, or the call
    const Type *type; // of the value that moves; NULL for ACCESS_CALL
    AddressSpace space;
    Address address;
    int64_t length; // how many of the base's elements it covers; 0 if not known
    bool reads, writes;
    bool is_volatile; // or atomic
} Access;

typedef VECTOR(Access) Accesses;

// In preorder. Elements of private arrays are included; `&a[i]` and `sizeof a[i]` access nothing.
Accesses accesses_of(Context *cx, const Node *root);
// The access that this lvalue, vloadn or vstoren is, parentheses aside; false if it is none.
bool access_of(Context *cx, const Node *node, Access *result);
// Of an expression of pointer or array type.
Address address_of_pointer(Context *cx, const Node *pointer);
// Whether an lvalue designates one place throughout `region`, whatever is stored there.
bool address_is_invariant(const Node *lvalue, const Node *region);
// The pointer or array that the access is written with, else its root, which may be NULL.
const Symbol *access_variable(const Access *access);
// Its name in quotes, or "memory", for remarks.
const char *access_describe(Context *cx, const Access *access);
// The outermost struct or vector of which an lvalue is a member or a lane, which for `p->m` is
// given as `p`; else the lvalue itself.
const Node *access_whole(const Node *lvalue);
// A pointer to the first element that it touches, as it is written; NULL for a call.
Node *access_pointer(Context *cx, const Access *access);
// What the root's offsets count: float for `float a[4][4]` and for `float *a`.
const Type *access_element(const Symbol *root);

// Whether the two can never meet, whatever their offsets: by address space, as distinct objects,
// by `restrict` or by --assume noalias.
bool access_separate(const Settings *settings, const Access *left, const Access *right);

// ---- distance.c: each takes it that no atom changes between the two accesses ----

// Whether they have one base and their offsets differ by a constant, left - right. If an index has
// wrapped, the true distance is that plus a multiple of 2^32 elements.
bool access_distance(const Access *left, const Access *right, int64_t *distance);
// What it takes for that distance to be the true one; nothing if the two wrap alike. `ranges` may
// be NULL.
Provisos access_distance_provisos(Context *cx, Ranges *ranges, const Access *left,
                                  const Access *right);
// Whether both subscript one variable with one type of 32 bits. They then meet just if their
// indices agree modulo 2^32, given the same factors for mul24 and mad24.
bool access_wrap_alike(const Access *left, const Access *right);
// Whether they are sure to start at the same byte.
bool access_coincide(Context *cx, const Access *left, const Access *right);

#endif
