// What `run` concludes from the layer's counters.
#include "driver/layer/protocol/ledger.h"
#include "driver/layer/protocol/turns.h"
#include "tests/unit/support.h"

static const struct {
    uint64_t nanoseconds[TRIAL_PAIRS][2]; // the original's, then the variant's
    bool is_lost, gains_nothing;
} trials[] = {
    {{{100, 120}, {100, 120}, {100, 120}}, true, true},
    {{{100, 120}, {900, 120}, {100, 120}}, true, true},  // the original was disturbed once
    {{{100, 900}, {100, 900}, {100, 50}}, false, false}, // the variant was disturbed twice
    {{{100, 101}, {100, 101}, {100, 101}}, false, true}, // within noise
    {{{100, 120}, {100, 120}, {100, 0}}, true, true},    // the third pair cannot save it
    {{{100, 120}, {100, 0}, {0, 0}}, false, false},      // not over yet
    {{{10, 15}, {100, 80}, {1000, 800}}, false, false},  // the work grows
    {{{70, 60}, {90, 80}, {200, 300}}, false, true},     // and the variant loses where it counts
};

START_TEST(a_trial_is_judged_only_when_it_is_clear) {
    for (size_t i = 0; i < LENGTH_OF(trials); i++) {
        Tally tally = {0};
        for (int pair = 0; pair < TRIAL_PAIRS; pair++)
            for (int side = 0; side < 2; side++)
                tally.trials[0].pairs[pair][side].nanoseconds = trials[i].nanoseconds[pair][side];
        ck_assert_msg(turns_show_loss(&tally) == trials[i].is_lost, "trial %zu", i);
        ck_assert_msg(turns_show_no_gain(&tally) == trials[i].gains_nothing, "trial %zu", i);
    }
}
END_TEST

// The original always takes 100 ns. The variant's time changes at the 50th launch.
static const struct {
    uint64_t early, late;
    int turns;
    bool is_lost;
} runs[] = {
    {95, 113, 3 * TRIAL_TURNS, true}, {113, 90, 3 * TRIAL_TURNS, false},
    {95, 200, 2 * TRIAL_TURNS, true}, {50, 50, TRIAL_TURNS, false},
    {200, 200, TRIAL_TURNS, true},    {0, 0, TRIAL_TURNS, false}, // no time ever comes
};

START_TEST(a_close_trial_is_held_again) {
    for (size_t i = 0; i < LENGTH_OF(runs); i++) {
        Tally tally = {0};
        int turns = 0;
        for (uint64_t number = 0; number < 5000; number++) {
            const Turn turn = turns_take(&tally, number);
            if (!turn.stopwatch)
                continue;
            ck_assert_int_eq(turn.is_original, turns++ % 2 == 0);
            const uint64_t variant = number < 50 ? runs[i].early : runs[i].late;
            turn.stopwatch->nanoseconds += turn.is_original ? 100 : variant;
        }
        ck_assert_msg(turns == runs[i].turns, "run %zu took %d turns", i, turns);
        ck_assert_msg(turns_show_loss(&tally) == runs[i].is_lost, "run %zu", i);
        ck_assert_msg(turns_show_no_gain(&tally) == runs[i].is_lost, "run %zu", i);
    }
}
END_TEST

START_TEST(untimed_launches_count_as_the_mean) {
    ck_assert_double_eq(tally_seconds(&(Tally){.launches = 5}), 0);
    ck_assert_double_eq_tol(tally_seconds(&(Tally){.launches = 10, .time = {2, 4000}}), 2e-5,
                            1e-12);
}
END_TEST

SUITE("ledger", a_trial_is_judged_only_when_it_is_clear, a_close_trial_is_held_again,
      untimed_launches_count_as_the_mean)
