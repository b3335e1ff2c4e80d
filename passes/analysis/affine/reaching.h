// Reaching definitions of private scalars, found on demand by walking out from a place. In
// structured code that gives what SSA form would, without building it.
#ifndef CLOPT_PASSES_ANALYSIS_AFFINE_REACHING_H
#define CLOPT_PASSES_ANALYSIS_AFFINE_REACHING_H

#include "frontend/sema/form.h"

// Each question looks at every use of the variable.
enum { REACHING_MAX_USES = 256 };

typedef enum DefinitionKind {
    DEFINITION_UNKNOWN,
    DEFINITION_ENTRY, // what a parameter was given
    DEFINITION_WRITE, // `node`, a VARIABLE, an assignment, ++ or --, is the last on every path
    DEFINITION_JOIN,  // whatever `node` left, which writes it on some paths
    DEFINITION_TRIP,  // what it held as this trip of the loop `node` began
} DefinitionKind;

typedef struct Definition {
    DefinitionKind kind;
    const Node *node;
} Definition;

// The nodes that write the variable, its declaration included, in source order. False if they are
// not all known, or it changes and has more than `max_uses` uses.
bool reaching_writes(Context *cx, const Symbol *symbol, size_t max_uses, Nodes *writes);

// Just before `place` runs; and as a loop is about to make its first test.
Definition reaching_definition(Context *cx, const Symbol *symbol, const Node *place);
Definition reaching_loop_entry(Context *cx, const Symbol *symbol, const Node *loop);

// Whether the variable has one value at both places, of which the first runs before the second on
// every path.
bool reaching_is_same(Context *cx, const Symbol *symbol, const Node *first, const Node *second);

// Whether running `root` always runs `part`, jumps aside.
bool reaching_is_certain(const Node *part, const Node *root);
// Whether a goto may lead to `place` past a declaration or an assignment.
bool reaching_may_jump(Context *cx, const Node *place);

#endif
