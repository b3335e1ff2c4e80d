// The values that an expression can take, as far as they follow from types, ids and sizes (below
// 2^31, and within reqd_work_group_size), masks, variables that never change, loop counters and the
// tests that dominate the expression. Every answer holds whether size_t has 32 bits or 64.
#ifndef CLOPT_PASSES_ANALYSIS_RANGE_H
#define CLOPT_PASSES_ANALYSIS_RANGE_H

#include "passes/analysis/group.h"

// Both ends are included. INT64_MIN and INT64_MAX stand for no bound.
typedef struct Range {
    int64_t least, most;
} Range;

// What a floating-point value may be.
typedef enum FloatClass {
    FLOAT_NAN = 1 << 0,
    FLOAT_INFINITE = 1 << 1,
    FLOAT_POSITIVE_ZERO = 1 << 2,
    FLOAT_NEGATIVE_ZERO = 1 << 3,
    FLOAT_POSITIVE = 1 << 4, // above zero
    FLOAT_NEGATIVE = 1 << 5, // below zero
    FLOAT_ANY = (1 << 6) - 1,
} FloatClass;

typedef struct Ranges Ranges;

// For a typed function. Takes constant time: the work is done on demand. Make a new one after an
// edit that changes the value of a variable or the tests around a statement.
Ranges *ranges_create(Context *cx, const Node *function);
// The same without the tests, for code that may run where they failed.
Ranges *ranges_create_unguarded(Context *cx, const Node *function);

// Of an integer expression, or of every lane of a vector; for other types, unbounded. The
// expression need not be in the tree, but only one that is gains from the tests around it.
Range range_of(Ranges *ranges, const Node *expression);
// The same for an expression as if it stood at `place`.
Range range_at(Ranges *ranges, const Node *expression, const Node *place);
// Of an id or a size; `ranges` may be NULL.
Range range_of_query(const Ranges *ranges, Query query);
// What the type holds on some device, and on every one.
Range range_of_type(const Type *type);
Range range_on_every_device(const Type *type);
// The factors for which mul24 and mad24 of that type are defined.
Range range_of_24_bits(const Type *type);
// In exact arithmetic; unbounded if an operand is, or an int64_t would overflow.
Range range_add(Range left, Range right);
Range range_multiply(Range left, Range right);
Range range_join(Range left, Range right);
// False if `inner` lacks a bound.
bool range_contains(Range outer, Range inner);
// Whether the type holds all of the range on every device.
bool range_fits(Range range, const Type *type);

// The FloatClass bits that a floating-point expression, or any lane of it, may have. An integer
// counts as converted. Build options play no part.
unsigned range_float_classes(Ranges *ranges, const Node *expression);

#endif
