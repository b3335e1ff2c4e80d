// Pairs are fair to launches whose work varies. The best times are fair on a busy machine, since
// disturbances only ever add time. A verdict needs both.
#include "driver/layer/protocol/turns.h"

#include <math.h>
#include <stddef.h>

// A variant may be this much slower in a pair, which is noise.
#define MARGIN 1.02
// Launches of the original that are this far apart do not do the same work.
#define UNEVEN_WORK 1.3
// A side that wins by this much is unlikely to lose later, and the other's turns would cost much.
#define CLEAR_WIN 1.5

static const uint64_t earliest_start[MAX_TRIALS] = {4, 64, 1024};

// Of the pairs that have been timed.
typedef struct Score {
    int pairs, losses;
    double best[2], sum[2]; // the original's, then the variant's
    double worst_original;
} Score;

// The variant loses a pair if it takes more than `ratio` times as long.
static Score score_of(const Turns *trial, double ratio) {
    Score score = {.best = {INFINITY, INFINITY}};
    for (int i = 0; i < TRIAL_PAIRS; i++) {
        const double times[2] = {(double)trial->pairs[i][0].nanoseconds,
                                 (double)trial->pairs[i][1].nanoseconds};
        if (times[0] == 0 || times[1] == 0)
            continue;
        score.pairs++;
        score.losses += times[1] > ratio * times[0];
        score.worst_original = times[0] > score.worst_original ? times[0] : score.worst_original;
        for (int side = 0; side < 2; side++) {
            score.best[side] = times[side] < score.best[side] ? times[side] : score.best[side];
            score.sum[side] += times[side];
        }
    }
    return score;
}

static bool is_over(const Turns *trial) {
    return score_of(trial, 1).pairs == TRIAL_PAIRS;
}

static bool exceeds(const Turns *trial, double ratio) {
    const Score score = score_of(trial, ratio);
    return 2 * score.losses > TRIAL_PAIRS && score.best[1] > ratio * score.best[0];
}

static bool was_close(const Turns *trial) {
    return is_over(trial) && exceeds(trial, 1 / CLEAR_WIN) && !exceeds(trial, CLEAR_WIN);
}

// Where the work varies, the best times are those of the lightest launches, which count least.
static bool loses_in_sum_of_uneven_work(const Turns *trial) {
    const Score score = score_of(trial, 1);
    return is_over(trial) && score.worst_original > UNEVEN_WORK * score.best[0] &&
           score.sum[1] * MARGIN > score.sum[0];
}

// The first counts before it is over, since two pairs can show a loss.
static const Turns *latest_trial(const Tally *tally) {
    const Turns *trial = &tally->trials[MAX_TRIALS - 1];
    while (trial > tally->trials && !is_over(trial))
        trial--;
    return trial;
}

static bool is_due(const Tally *tally, uint64_t turn, uint64_t number) {
    const uint64_t trial = turn / TRIAL_TURNS;
    return turn % TRIAL_TURNS > 0 || (trial < MAX_TRIALS && number >= earliest_start[trial] &&
                                      (trial == 0 || was_close(&tally->trials[trial - 1])));
}

Turn turns_take(Tally *tally, uint64_t number) {
    uint64_t turn = tally->turns_taken;
    do {
        if (!is_due(tally, turn, number))
            return (Turn){NULL, false};
    } while (!atomic_compare_exchange_weak(&tally->turns_taken, &turn, turn + 1));
    Turns *trial = &tally->trials[turn / TRIAL_TURNS];
    return (Turn){&trial->pairs[turn % TRIAL_TURNS / 2][turn % 2], turn % 2 == 0};
}

bool turns_show_loss(const Tally *tally) {
    return exceeds(latest_trial(tally), MARGIN);
}

bool turns_show_no_gain(const Tally *tally) {
    const Turns *trial = latest_trial(tally);
    return exceeds(trial, 1 / MARGIN) || loses_in_sum_of_uneven_work(trial);
}
