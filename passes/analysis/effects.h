// What code may do when it runs, and where an expression keeps its value. Calls are looked into.
// Answers about variables rely on their symbols, so refresh the function after changing it.
#ifndef CLOPT_PASSES_ANALYSIS_EFFECTS_H
#define CLOPT_PASSES_ANALYSIS_EFFECTS_H

#include "frontend/sema/form.h"

typedef enum Effect {
    // Memory. Private memory is what pointers can reach: a variable or array of the function whose
    // address is never taken is not memory. A generic pointer reaches all three writable spaces.
    EFFECT_READS_PRIVATE = 1 << 0,
    EFFECT_READS_GLOBAL = 1 << 1, // images too
    EFFECT_READS_LOCAL = 1 << 2,
    EFFECT_READS_CONSTANT = 1 << 3,
    EFFECT_WRITES_PRIVATE = 1 << 4,
    EFFECT_WRITES_GLOBAL = 1 << 5,
    EFFECT_WRITES_LOCAL = 1 << 6,
    EFFECT_WRITES_VARIABLE = 1 << 7, // assigns a variable of the function, or a part of one

    EFFECT_BARRIER = 1 << 8,
    EFFECT_FENCE = 1 << 9,
    EFFECT_ATOMIC = 1 << 10,
    EFFECT_VOLATILE = 1 << 11,
    EFFECT_COLLECTIVE = 1 << 12, // work-group and sub-group functions, asynchronous copies
    EFFECT_UNKNOWN = 1 << 13,    // printf, asm, a function without a body: all memory effects too

    EFFECT_GLOBAL_ID = 1 << 14,   // get_global_id, get_global_linear_id
    EFFECT_GLOBAL_SIZE = 1 << 15, // get_global_size, get_global_offset, get_work_dim
    EFFECT_LOCAL_ID = 1 << 16,    // get_local_id, get_local_linear_id
    EFFECT_GROUP = 1 << 17,       // get_group_id, get_local_size, get_num_groups

    EFFECT_MAY_TRAP = 1 << 18, // an indexed or indirect access, a division by a variable, a loop

    // Jumps that leave the subtree, and ways into it. A callee's do not count.
    EFFECT_BREAKS = 1 << 19,
    EFFECT_CONTINUES = 1 << 20,
    EFFECT_RETURNS = 1 << 21,
    EFFECT_GOTO = 1 << 22, // any goto, wherever its label is
    EFFECT_LABEL = 1 << 23,
    EFFECT_CASE = 1 << 24, // a case or default of a switch outside the subtree

    // Reaches memory by way of no pointer that it was given: names a variable of the program
    // that is writable or holds a pointer, or makes a pointer of an integer.
    EFFECT_STRAY = 1 << 25,

    EFFECTS_READ =
        EFFECT_READS_PRIVATE | EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL | EFFECT_READS_CONSTANT,
    EFFECTS_WRITE = EFFECT_WRITES_PRIVATE | EFFECT_WRITES_GLOBAL | EFFECT_WRITES_LOCAL,
    // After these, memory may hold what other work-items wrote.
    EFFECTS_SYNCHRONIZE =
        EFFECT_BARRIER | EFFECT_FENCE | EFFECT_ATOMIC | EFFECT_COLLECTIVE | EFFECT_UNKNOWN,
    EFFECTS_QUERY = EFFECT_GLOBAL_ID | EFFECT_GLOBAL_SIZE | EFFECT_LOCAL_ID | EFFECT_GROUP,
    // What makes work-items wait for each other. They pass it together, and it runs once.
    EFFECTS_MEETING = EFFECT_BARRIER | EFFECT_COLLECTIVE,
    EFFECTS_JUMP = EFFECT_BREAKS | EFFECT_CONTINUES | EFFECT_RETURNS | EFFECT_GOTO,
    EFFECTS_ENTRY = EFFECT_LABEL | EFFECT_CASE,
    // What forbids dropping or repeating an expression.
    EFFECTS_SIDE = EFFECTS_WRITE | EFFECT_WRITES_VARIABLE | EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE |
                   EFFECTS_JUMP,
} Effect;

typedef unsigned Effects; // Effect bits

// Of any subtree, in time linear in its size; none for NULL. Operands of sizeof do not run.
Effects effects_of(const Node *root);
// Of one node without its children; for a call, what the callee does. Jumps always count.
Effects effects_of_node(const Node *node);
// The side effects of an assignment's target, without the store to it: those of `a[i++]`.
Effects effects_within_target(Context *cx, const Node *target);
// As node_next(), but passes over what does not run.
Node *effects_next(const Node *root, const Node *node);
Effects effects_reading(AddressSpace space);
Effects effects_writing(AddressSpace space);
// The most telling of the effects, for a remark: "a barrier", "a volatile access".
const char *effects_describe(Effects effects);

// No side effects: it may be dropped, or evaluated twice in a row. It may read memory.
bool effects_is_pure(const Node *expression);
// Pure, and can neither trap nor race: it may also run where the original skipped it.
bool effects_is_harmless(const Node *expression);

// How the surrounding expression uses an lvalue, or a member, lane or element of it.
typedef enum Use {
    USE_NONE = 0, // as the operand of sizeof
    USE_READ = 1 << 0,
    USE_WRITE = 1 << 1,
    USE_ADDRESS = 1 << 2, // by & or by an array's decay
} Use;

// Use bits; `x += 1` and `x++` both read and write.
unsigned effects_use(const Node *lvalue);
// The variable of which an lvalue is the whole or a part (s.m, v.x, array[i]); NULL behind a
// pointer.
Symbol *effects_variable(const Node *lvalue);
// The variable of which a VARIABLE's initializer or an assignment sets all or a part; else NULL.
Symbol *effects_variable_set_by(const Node *node);

// The largest lvalue that only selects from this one: `a[i].x` for `a[i]`.
Node *effects_outermost_part(const Node *lvalue);
// Whether a variable lies where pointers or other functions can reach it. False for NULL.
bool effects_is_memory(const Symbol *symbol);

bool effects_mentions(const Node *root, const Symbol *symbol);
// Whether running `root` may change the variable: by name, by declaring it, or through a pointer.
bool effects_writes(const Node *root, const Symbol *symbol);

// Whether the expression is pure and has one value throughout a run of `region`, and just before
// it. Any store to an address space is taken to change all of it: access.h can tell more.
bool effects_is_invariant(const Node *expression, const Node *region);

// The one expression that a private variable is ever given: its initializer, or the right side of
// its only assignment, if that is a statement of the block that declares it. NULL if there is
// none. The value is converted to the variable's type, and its operands may have changed since.
Node *effects_sole_value(const Symbol *symbol);
// Whether a name has one value wherever it can be read: a constant, or a variable or parameter
// that is never changed or has a sole value.
bool effects_is_fixed(const Symbol *symbol);

// Whether each name in the subtree, written at `place`, would be bound as it is now.
bool effects_names_reach(Context *cx, const Node *root, const Node *place);
// Whether a pure expression of the tree, written again at the later `place`, would give the value
// that it gave where it stands: no name is hidden, and no operand changes in between.
bool effects_same_at(Context *cx, const Node *expression, const Node *place);
// The first statement of a function's body before which the expression's names have the values
// that they keep; NULL if there is none. It says nothing of the memory that the expression reads.
Node *effects_earliest_place(Context *cx, const Node *expression, const Node *body);

#endif
