// What the files of `fold` share. One walk, in the order of execution, serves the pass and the
// tidying after other passes; they differ in what they find worth changing.
#ifndef CLOPT_PASSES_TRANSFORM_FOLD_FOLDER_H
#define CLOPT_PASSES_TRANSFORM_FOLD_FOLDER_H

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/range.h"
#include "passes/analysis/spelling.h"
#include "passes/framework/pass.h"

// Each does all that the one before it does.
typedef enum FoldScope {
    FOLD_TOUCHED, // what passes made or touched
    FOLD_OPTIONS, // and dead branches, and arithmetic on -D values
    FOLD_ALL,     // and any constant that reads well as digits
} FoldScope;

// What went into a constant, which decides whether its digits read better than its spelling.
typedef enum Ingredient {
    FROM_PASS = 1 << 0,
    FROM_OPTION = 1 << 1,     // a -D value
    FROM_NAME = 1 << 2,       // a macro, enumerator or constant that the file defines
    FROM_PREDEFINED = 1 << 3, // M_PI_F, INT_MAX, sizeof, a character
    FROM_HEXADECIMAL = 1 << 4,
} Ingredient;

enum { MAX_LANES = 16 };

typedef struct Constant {
    Value lanes[MAX_LANES];
    unsigned ingredients; // Ingredient bits
} Constant;

// The value of a variable where the walk has got to.
typedef struct Fact {
    const Value *lanes; // NULL if it is not known
    unsigned ingredients;
    size_t generation; // of a variable that changes: the fact lapses with the folder's
} Fact;

typedef struct Folder {
    PassRun *run;
    Context *cx;
    FoldScope scope;
    Ranges *ranges;
    Map facts;            // Symbol to Fact
    VECTOR(Fact *) trail; // the facts of changing variables, in the order they were learnt
    size_t generation;    // of the jump targets passed so far
    Map regular_lists;    // INITIALIZERS to itself if it is regular, else to NULL
    Map copied;           // of changing variables: Symbol to NULL, unless a pass copied a use
    Map counter_stores;   // Symbol to the last store that took the place of its step
    Map lost_names;       // of the variables that lost a use
    Map remarked;         // the first tokens of the statements that have their remark
} Folder;

// ---- fold.c ----

// Whether the node may be changed. If so, its statement gets the remark, unless it has one.
bool fold_begin(Folder *folder, const Node *node, const char *format, ...) PRINTF_LIKE(3);
// To be told of code that is about to go.
void fold_drop(Folder *folder, const Node *root);

// ---- facts.c ----

bool facts_never_changes(const Symbol *symbol);
// NULL unless the value is known. A changing variable is known only if `is_current`, which says
// that the question is about the place of the walk.
const Fact *facts_lookup(Folder *folder, const Symbol *symbol, bool is_current);
Fact *facts_create(Context *cx, const Constant *constant, const Type *type);
void facts_declare(Folder *folder, const Node *variable);
// After an assignment, increment or decrement.
void facts_assign(Folder *folder, const Node *assignment);
// Forgets the variables that `root` assigns.
void facts_forget_assigned(Folder *folder, const Node *root);
// Code that may be skipped lies between these two: what was learnt in it is forgotten.
size_t facts_mark(const Folder *folder);
void facts_forget_since(Folder *folder, size_t mark);

// ---- evaluate.c, evaluate_call.c ----

typedef struct Evaluation {
    Folder *folder;
    bool is_current; // see facts_lookup()
    Map *frame;      // within a helper: its variables, to their Facts
    unsigned ingredients;
    int fuel;
} Evaluation;

// The value of a scalar or vector expression without side effects, converted to `type`.
bool fold_evaluate_as(Folder *folder, const Node *expression, const Type *type, bool is_current,
                      Constant *result);
// The same in its own type, at the place of the walk.
bool fold_evaluate(Folder *folder, const Node *expression, Constant *result);
// One lane, converted to the lanes of `type`. A scalar has its value in every lane.
bool evaluate_lane(Evaluation *evaluation, const Node *expression, const Type *type, int lane,
                   Value *result);
bool evaluate_call(Evaluation *evaluation, const Node *call, int lane, Value *result);

// ---- expression.c, algebra.c ----

// Returns the node that stands in its place.
Node *fold_expression(Folder *folder, Node *node);
// Whether a scalar condition is constant, and in the folder's scope.
bool fold_decides(Folder *folder, const Node *condition, bool *holds);
// Folds a condition, unless it is constant as it stands. Returns whether it is constant.
bool fold_condition(Folder *folder, Node *condition, bool *holds);
// Whether the expression's user would compute the same if the value had this type.
bool fold_accepts_type(Folder *folder, const Node *expression, const Type *type);
// Applies identities to a node whose operands are folded. Returns the node in its place.
Node *fold_algebra(Folder *folder, Node *node);
// Puts an operand in place of the node, converted if need be. Returns the node in its place: the
// old one if the type cannot be kept, or a product would come to feed a sum.
Node *fold_to_operand(Folder *folder, Node *node, Node *operand, const char *remark);
// Whether an assignment, increment or decrement has no side effect but its own.
bool fold_only_stores(Folder *folder, const Node *assignment);
// Whether `target op= value`, or an `x = x` that a pass made, leaves the target as it is.
bool fold_is_idle_update(Folder *folder, const Node *assignment);

// ---- statement.c, counters.c, dead.c, parameters.c ----

void fold_statement(Folder *folder, Node *statement);
// Replaces `n++` and its like within an expression statement or a declaration, where n is known.
void fold_counters(Folder *folder, Node *statement);
// Removes the variables that rewriting left unread. The function must be typed.
void fold_dead_variables(Folder *folder);
// Learns the parameters of a helper to which every call gives the same number.
void fold_learn_parameters(Folder *folder);

#endif
