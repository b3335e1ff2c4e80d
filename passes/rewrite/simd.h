// What the passes that make vectors of scalars have in common.
#ifndef CLOPT_PASSES_REWRITE_SIMD_H
#define CLOPT_PASSES_REWRITE_SIMD_H

#include "passes/framework/pass.h"

enum { SIMD_MAX_LANES = 16 };

// Whether every device has vectors of this type, which may be NULL.
bool simd_has_vectors(const Type *type);
// Whether a built-in, which may be NULL, has a form for vectors that gives each lane the scalar
// result, as exactly as the user asks for.
bool simd_has_call(const PassRun *run, const Builtin *builtin);

// The lanes `first` to `first + count - 1` of a vector.
Node *simd_lanes(Context *cx, Node *vector, int first, int count);
// vloadn(0, pointer), and vstoren(value, 0, pointer) for a vector value.
Node *simd_load(Context *cx, int width, Node *pointer);
Node *simd_store(Context *cx, Node *value, Node *pointer);
// `*(__global float4 *)pointer`, in the space of `element` and as constant as that.
Node *simd_cell(Context *cx, const Type *vector, const Type *element, Node *pointer);

#endif
