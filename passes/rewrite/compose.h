// Pieces of code as a person would write them, where a template would be too literal: `i - 1` for
// i plus -1, and `a >= b` for the opposite of `a < b`.
#ifndef CLOPT_PASSES_REWRITE_COMPOSE_H
#define CLOPT_PASSES_REWRITE_COMPOSE_H

#include "frontend/tree/node.h"

// A scalar test that holds where this one does not, NaN included.
Node *compose_not(Context *cx, const Node *test);
// `left op right`, or the one that is not NULL. Chains of && and || stay flat.
Node *compose_join(Context *cx, Operator op, Node *left, Node *right);
// `value + offset`; the value itself for 0.
Node *compose_offset(Context *cx, Node *value, int64_t offset);
// `value + factor * amount`; `amount` may be NULL for none.
Node *compose_scaled_offset(Context *cx, Node *value, int64_t factor, Node *amount);
// `min(left, right)` for OP_LESS and `max` for OP_GREATER, of two integers of one type. A choice
// takes its place where the file may mean something else by that name, and the operands are pure.
Node *compose_extremum(Context *cx, Operator order, Node *left, Node *right);

// `value`, converted so that it can take the place of `expression`. NULL if that would take a cast
// to double where the author has only literals: see expression_needs_double().
Node *compose_in_place_of(Context *cx, const Node *expression, Node *value);
// Why a pass declines then.
#define REMARK_LITERAL_DOUBLE                                                                      \
    "it would need a cast to double, which some devices lack; give the literal an f suffix"

// The hints of a loop that stands under `#pragma TEXT`.
Node *compose_loop_hint(Context *cx, const char *text);

// Appends a statement; for a block that declares nothing, the statements in it.
void compose_append(Context *cx, Nodes *statements, Node *statement);
// Takes the statements that follow this one out of its block, and returns them as a new block.
Node *compose_take_rest(Context *cx, const Node *statement);

#endif
