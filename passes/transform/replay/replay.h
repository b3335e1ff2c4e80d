// The state of the last step on a reshaped kernel. replay.c explains it.
#ifndef CLOPT_PASSES_TRANSFORM_REPLAY_REPLAY_H
#define CLOPT_PASSES_TRANSFORM_REPLAY_REPLAY_H

#include "passes/analysis/effects.h"
#include "passes/framework/runner.h"
#include "passes/rewrite/guard.h"
#include "passes/transform/inline/queries.h"

typedef struct Replay {
    PassRun *run;
    Context *cx;
    const LaunchRule *rule; // from the host's old launch to the wanted one
    const Reshaping *reshaping;
    Effects effects; // of the reshaped body

    // The new body is `outer`, `preamble` and `if (guard) fast else fallback`.
    Nodes outer; // what may be declared only in a kernel's outermost block
    Nodes preamble;
    Guard guard;
    Node *fast; // a block: the kernel's own body, if that needs no taking apart
    Node *fallback;
} Replay;

// played.c and stated.c. Each sets `fast`, and `fallback` if it leaves a guard. They return false
// once they have declined.
bool replay_played(Replay *replay);
bool replay_stated(Replay *replay);

// turns.c. Takes the kernel's present body apart, and returns a block of all but what it adds to
// `outer`. If it `takes_turns`, the block can be the body of a loop. NULL once it has declined.
Node *replay_take_body(Replay *replay, bool takes_turns);
// Appends a statement to a block, and has each `return` of the block jump to it.
void replay_finish_with(const Replay *replay, Node *block, Node *last);
// Makes the source's body the kernel's present one.
void replay_restore_original(Replay *replay);

// syntax.c. All of these values are of type size_t.
Node *replay_ask(const Replay *replay, QueryKind kind, int dimension);
Node *replay_number(const Replay *replay, int64_t number);
// A new name: `stem`, with "_x" or the like after it unless `dimension` is negative.
Node *replay_name(const Replay *replay, const char *stem, int dimension);
// Appends the declaration of a constant to `statements`, and returns `name`.
Node *replay_define(const Replay *replay, Nodes *statements, Node *name, Node *value);
// `value`, in a constant of that name unless it is a name or a query itself.
Node *replay_shorten(const Replay *replay, Nodes *statements, const char *stem, int dimension,
                     Node *value);
// How many work-items a wanted group has, after any merging.
int64_t replay_wanted_items(const Replay *replay);
// How many groups the plan wants along a dimension that had `size` work-items.
Node *replay_wanted_groups(const Replay *replay, int dimension, Node *size);
// Puts statements at the start of a block.
void replay_prepend(const Replay *replay, Node *block, const Nodes *statements);

#endif
