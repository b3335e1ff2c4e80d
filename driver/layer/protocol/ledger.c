// What both sides conclude from a tally.
#include "driver/layer/protocol/ledger.h"

// A variant may be this much slower in a pair, which is noise.
#define TRIAL_MARGIN 1.02

double tally_seconds(const Tally *tally) {
    const double timed = (double)tally->time.commands;
    return timed > 0 ? 1e-9 * (double)tally->time.nanoseconds * (double)tally->launches / timed : 0;
}

bool tally_lost_trial(const Tally *tally) {
    int losses = 0;
    for (int i = 0; i < TRIAL_PAIRS; i++) {
        const double original = (double)tally->trial[i][0].nanoseconds;
        losses += original > 0 && (double)tally->trial[i][1].nanoseconds > TRIAL_MARGIN * original;
    }
    return 2 * losses > TRIAL_PAIRS;
}

bool tally_argument_varies(const Tally *tally, uint32_t index) {
    return index < MAX_WATCHED_ARGUMENTS ? tally->varying_arguments >> index & 1
                                         : tally->launches > 1;
}
