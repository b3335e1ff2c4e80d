// Writes an expression for several lanes at once. What the lanes are is up to the client: for
// `widen` neighbouring work-items, and for `pack` neighbouring statements. An expression of the
// first lane stands for its counterparts in the others.
#ifndef CLOPT_PASSES_REWRITE_VECTORIZER_H
#define CLOPT_PASSES_REWRITE_VECTORIZER_H

#include "passes/rewrite/simd.h"

typedef struct Vectorizer Vectorizer;

typedef struct LaneSource {
    // The type that holds one value of `type` for each lane; NULL if there is none.
    const Type *(*wide_type)(const Vectorizer *vectorizer, const Type *type);
    bool (*differs)(const Vectorizer *vectorizer, const Node *expression);
    // The value of an expression that does not differ.
    Node *(*shared)(const Vectorizer *vectorizer, const Node *expression);
    // Whether its outermost operation may be done for all lanes at once.
    bool (*has_form)(const Vectorizer *vectorizer, const Node *expression);
    // The vector of an expression that is not to be taken apart, such as a load, in the wide form
    // of its own type or of `type`; else NULL.
    Node *(*leaf)(const Vectorizer *vectorizer, const Node *expression, const Type *type);
    // A vector put together from each lane's value, as `type`.
    Node *(*gather)(const Vectorizer *vectorizer, const Node *expression, const Type *type);
    // Is told that all lanes will evaluate an expression, whatever the test before it says. The
    // NODE_SPECULATED marks that it leaves pass to the vector's operations.
    void (*speculate)(const Vectorizer *vectorizer, const Node *expression, const Node *test);
} LaneSource;

struct Vectorizer {
    Context *cx;
    int width;
    const LaneSource *source;
    void *client;
    int *operations;     // counts those that are written on vectors; may be NULL
    bool is_conditional; // what is written may be skipped, so none of it may be computed ahead
};

// The value of a pure expression in all lanes, converted to `type`, which has a wide form.
Node *vectorizer_value(const Vectorizer *vectorizer, const Node *expression, const Type *type);
// The same for an operand beside a vector: it stays a scalar if it is the same in all lanes.
Node *vectorizer_operand(const Vectorizer *vectorizer, const Node *expression, const Type *type,
                         bool is_summand);
// -1 in the lanes where a test holds and 0 elsewhere, in whichever signed type comes naturally.
Node *vectorizer_mask(const Vectorizer *vectorizer, const Node *test);
// A mask in the type that selects between vectors of the wide form of `type`.
Node *vectorizer_mask_for(const Vectorizer *vectorizer, Node *mask, const Type *type);
// What the swizzle `member` selects in each lane, given the vector of its operand.
Node *vectorizer_swizzle(const Vectorizer *vectorizer, Node *vector, const Node *member);
// Computes what is marked NODE_SPECULATED within a typed statement as unsigned, and drops the
// marks.
void vectorizer_settle(Context *cx, const Node *root);

// The types, for one lane, in which a vector form takes its operands, and its child `index`; NULL
// if there is none.
const Type *vectorizer_operands_type(Context *cx, const Node *binary);
const Type *vectorizer_argument_type(Context *cx, const Node *call, uint32_t index);

#endif
