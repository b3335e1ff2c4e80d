// Private to this folder: the state of one reading, and the steps that call each other.
#ifndef CLOPT_PASSES_ANALYSIS_AFFINE_READER_H
#define CLOPT_PASSES_ANALYSIS_AFFINE_READER_H

#include "passes/analysis/affine.h"

typedef struct Reader {
    Context *cx;
    Reading reading;
    bool sees_addresses; // through a cast to an integer
    const Symbol *held;  // a variable that is not followed
    int budget;          // of nodes, which bounds the time however variables are chained
    Provisos provisos;
} Reader;

// ---- integer.c ----

// Of an integer or an address; an atom at worst.
Polynomial read_expression(Reader *reader, const Node *expression);
// These three are not valid where they fail, and may then leave provisos behind.
Polynomial read_as(Reader *reader, const Node *operand, const Type *type);
// `left op right`, as the binary operator or compound assignment `node` computes it in `type`.
Polynomial read_arithmetic(Reader *reader, const Node *node, const Type *type);
Polynomial read_converted(Reader *reader, Polynomial value, const Node *node, const Type *from,
                          const Type *to);
// The result of an operation that wraps in `type`.
Polynomial read_wrapped(Reader *reader, Polynomial value, const Type *type);
// A value of `node` that does not wrap: `value` under a proviso, or else an atom.
Polynomial read_exact(Reader *reader, Polynomial value, const Node *node, const Type *type);

// ---- address.c ----

Polynomial read_pointer(Reader *reader, const Node *pointer);
Polynomial read_location(Reader *reader, const Node *lvalue);
// A sum, difference, subscript or compound assignment of a pointer and an integer.
Polynomial read_pointer_sum(Reader *reader, const Node *sum);

// ---- variable.c ----

Polynomial read_variable(Reader *reader, const Node *name);
Polynomial read_write(Reader *reader, const Node *write);

// ---- helper.c ----

Polynomial read_helper(Reader *reader, const Node *call);

#endif
