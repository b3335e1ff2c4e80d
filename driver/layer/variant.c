// clopt is asked for a rewrite at a kernel's first launch. It is asked again when the kernel gets
// hot, if it wanted to wait for that, and when launches have outgrown the sizes that it was given.
#include "driver/layer/variant.h"

#include <stdlib.h>

#include "driver/layer/callback.h"
#include "driver/layer/check.h"
#include "driver/layer/group_limits.h"
#include "driver/layer/protocol/turns.h"
#include "driver/layer/variation.h"

enum { CHECK_FACTOR = 4, MISFITS_TO_ASK_AGAIN = 4 };
// Of device time, after which a kernel whose single launches are small is worth a build.
#define HOT_SECONDS 0.01

struct Variant {
    pthread_mutex_t lock; // for asking, and for using an edition's kernel
    Limits limits;        // of the original
    atomic_bool has_asked;
    _Atomic Outcome status;      // OUTCOME_REWRITTEN once there is an edition; else why not
    _Atomic(Edition *) editions; // the newest
    Counter misfits;
};

Variant *variant_create(const Kernel *kernel, cl_device_id device) {
    Variant *variant = calloc(1, sizeof *variant);
    if (!variant)
        return NULL;
    // A driver may run the program's callbacks within an enqueue, and they may enqueue too.
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&variant->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    variant->status = OUTCOME_TOO_SHORT;
    limits_read(&variant->limits, kernel, device);
    return variant;
}

void variant_free(Variant *variant) {
    if (!variant)
        return;
    for (Edition *edition = variant->editions, *older = NULL; edition; edition = older) {
        older = edition->older;
        edition_free(edition);
    }
    pthread_mutex_destroy(&variant->lock);
    free(variant);
}

// ---- Getting it

static void ask(const Call *call, Variant *variant, LaunchHead head) {
    const uint64_t start = session_clock();
    pthread_mutex_lock(&variant->lock);
    // Another thread may have asked meanwhile.
    if (head.has_outgrown || variant->status == OUTCOME_TOO_SHORT) {
        Outcome outcome = OUTCOME_NO_VARIANT;
        Edition *edition = edition_obtain(call, head, &outcome);
        if (edition) {
            edition->older = variant->editions;
            variant->editions = edition;
        }
        variant->status = variant->editions ? OUTCOME_REWRITTEN : outcome;
        variant->has_asked = true;
    }
    pthread_mutex_unlock(&variant->lock);
    session_charge(start);
}

static Outcome prepare(const Call *call, Variant *variant) {
    if (variant->status == OUTCOME_TOO_SHORT) {
        variation_note(call);
        const bool is_hot = tally_seconds(call->routine->tally) >= HOT_SECONDS;
        if (!is_hot && variant->has_asked)
            return variant->status;
        if (callback_is_running())
            return OUTCOME_IN_CALLBACK;
        ask(call, variant, (LaunchHead){.is_hot = is_hot});
    }
    return variant->status;
}

// ---- Choosing

static Choice fit(const Call *call, const Variant *variant) {
    for (Edition *edition = variant->editions; edition; edition = edition->older) {
        NdRange range = call->range;
        if (edition_fit(edition, &range))
            return (Choice){OUTCOME_REWRITTEN, edition, .range = range};
    }
    return (Choice){.outcome = OUTCOME_SIZES};
}

static Choice fit_or_ask(const Call *call, Variant *variant) {
    const Choice choice = fit(call, variant);
    if (choice.edition || variant->misfits >= MISFITS_TO_ASK_AGAIN || callback_is_running())
        return choice;
    variation_note(call);
    if (++variant->misfits == MISFITS_TO_ASK_AGAIN)
        ask(call, variant, (LaunchHead){.is_hot = true, .has_outgrown = true});
    return fit(call, variant);
}

static bool is_checked(uint64_t number) {
    while (number % CHECK_FACTOR == 0)
        number /= CHECK_FACTOR;
    return number == 1;
}

static void hold_trial(Tally *tally, uint64_t number, Choice *choice) {
    const Turn turn = turns_take(tally, number);
    choice->trial = turn.stopwatch;
    if (turn.is_original)
        choice->outcome = OUTCOME_TRIAL;
    else if (!turn.stopwatch && turns_show_loss(tally))
        choice->outcome = OUTCOME_SLOWER;
}

Choice variant_choose(const Call *call) {
    Variant *variant = call->routine->variant;
    Tally *tally = call->routine->tally;
    if (!kernel_is_known(call->kernel))
        return (Choice){.outcome = OUTCOME_ARGUMENTS};
    const Outcome status = prepare(call, variant);
    if (status != OUTCOME_REWRITTEN)
        return (Choice){.outcome = status};
    if (call->is_task || !limits_allow(&variant->limits, &call->range))
        return (Choice){.outcome = OUTCOME_SIZES};
    Choice choice = fit_or_ask(call, variant);
    const Edition *edition = choice.edition;
    if (!edition)
        return choice;

    const uint64_t number = tally->candidates++;
    if (session_ledger()->checks && is_checked(number + 1))
        check_launch(call, edition, &choice.range);
    if (tally->checks_different)
        return (Choice){.outcome = OUTCOME_DIFFERENT};
    if (edition->is_on_trial)
        hold_trial(tally, number, &choice);
    return choice;
}

// ---- Launching

cl_int variant_enqueue(const Call *call, const Choice *choice, cl_event *event) {
    Variant *variant = call->routine->variant;
    pthread_mutex_lock(&variant->lock);
    const cl_int error = edition_enqueue(choice->edition, call, &choice->range, event);
    pthread_mutex_unlock(&variant->lock);
    return error;
}

void variant_note_original(const Call *call) {
    limits_learn(&call->routine->variant->limits, &call->range);
}
