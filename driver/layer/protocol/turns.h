// A rewrite that no plan vouches for stands trial: it takes turns with the original. A program's
// first launches need not be like its later ones, so a close trial is held again, much later.
#ifndef CLOPT_DRIVER_LAYER_PROTOCOL_TURNS_H
#define CLOPT_DRIVER_LAYER_PROTOCOL_TURNS_H

#include "driver/layer/protocol/ledger.h"

typedef struct Turn {
    Stopwatch *stopwatch; // NULL if the launch is no turn
    bool is_original;
} Turn;

// `number` counts the launches that the variant could take, from 0.
Turn turns_take(Tally *tally, uint64_t number);
// Whether the variant has proved slower in its latest trial.
bool turns_show_loss(const Tally *tally);
// Whether it has proved no faster, so that another run would build it in vain.
bool turns_show_no_gain(const Tally *tally);

#endif
