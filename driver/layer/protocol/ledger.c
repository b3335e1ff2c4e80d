// What both sides conclude from a tally.
#include "driver/layer/protocol/ledger.h"

double tally_seconds(const Tally *tally) {
    const double timed = (double)tally->time.commands;
    return timed > 0 ? 1e-9 * (double)tally->time.nanoseconds * (double)tally->launches / timed : 0;
}

bool tally_argument_varies(const Tally *tally, uint32_t index) {
    return index < MAX_WATCHED_ARGUMENTS ? tally->varying_arguments >> index & 1
                                         : tally->launches > 1;
}
