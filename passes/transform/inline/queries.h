// For passes that give a kernel's work-item queries other answers.
#ifndef CLOPT_PASSES_TRANSFORM_INLINE_QUERIES_H
#define CLOPT_PASSES_TRANSFORM_INLINE_QUERIES_H

#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/framework/pass.h"

// What makes a work-item depend on which others are in its group.
enum {
    EFFECTS_OBSERVING_GROUP = EFFECT_LOCAL_ID | EFFECT_GROUP | EFFECT_BARRIER | EFFECT_COLLECTIVE |
                              EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL,
};

// Inlines the helpers that ask for ids or sizes, so that every query stands in the kernel itself.
// Declines, perhaps after some edits, if one cannot be inlined or a query has no constant
// dimension.
bool queries_expose(PassRun *run);

// A kernel that uses its group only to rebuild the global id does not depend on the group. This
// rewrites such a kernel to ask for the global id, and leaves any other as it is.
void queries_restore_global_ids(PassRun *run);

// What to put in the place of each query; NULL leaves it. Each answer is a size_t.
typedef struct Answers {
    Node *to[QUERY_ENQUEUED_LOCAL_SIZE + 1][GROUP_DIMENSIONS];
    // An answer to `get_global_id(d) - get_global_offset(d)`, from which that to the id follows.
    Node *position[GROUP_DIMENSIONS];
} Answers;

// Replaces the queries below `root`, but none within the answers.
void queries_answer(Context *cx, Node *root, const Answers *answers);

// `get_global_id(d) - get_global_offset(d)`.
Node *queries_position(Context *cx, int dimension);

#endif
