// Puts the ledger's numbers into words and into JSON.
#include "driver/session/record.h"

#include <inttypes.h>
#include <stdlib.h>

#include "driver/run/device/device.h"
#include "driver/session/folder.h"
#include "driver/session/inspection.h"
#include "driver/session/launch_file.h"

Totals record_totals(const Session *session) {
    const Ledger *ledger = session->ledger;
    Totals totals = {.launches = ledger->untracked_launches,
                     .wall = (session->end > 0 ? session->end : clock_seconds()) - session->start,
                     .transfers = 1e-9 * (double)ledger->transfers.nanoseconds,
                     .overhead = 1e-9 * (double)ledger->overhead};
    FOR_EACH (kernel, &session->kernels) {
        const Tally *tally = (*kernel)->tally;
        totals.launches += tally->launches;
        totals.rewritten += tally->outcomes[OUTCOME_REWRITTEN];
        totals.kernels += tally_seconds(tally);
    }
    return totals;
}

typedef struct Rank {
    SeenKernel *kernel;
    double seconds;
} Rank;

static int compare_ranks(const void *left, const void *right) {
    const Rank *one = left, *other = right;
    if (one->seconds != other->seconds)
        return one->seconds > other->seconds ? -1 : 1;
    return one->kernel->number < other->kernel->number ? -1 : 1;
}

// The times are read once, since the program may be adding to them.
SeenKernels record_ranking(Context *cx, const Session *session) {
    const size_t count = session->kernels.count;
    Rank *ranks = NEW_ARRAY(cx, Rank, count + 1);
    for (size_t i = 0; i < count; i++)
        ranks[i] =
            (Rank){session->kernels.items[i], tally_seconds(session->kernels.items[i]->tally)};
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    SeenKernels ranking = {0};
    for (size_t i = 0; i < count; i++)
        if (ranks[i].kernel->tally->launches || ranks[i].kernel->launches.count)
            VECTOR_PUSH(cx, &ranking, ranks[i].kernel);
    return ranking;
}

// ---- Words

const char *record_reason(const SeenKernel *kernel, Outcome outcome) {
    static const char *const reasons[OUTCOME_COUNT] = {
        [OUTCOME_NO_VARIANT] = "clopt could not be asked for a rewrite",
        [OUTCOME_TOO_SHORT] = "it had not run for long enough to repay a build",
        [OUTCOME_NOT_BUILT] = "the driver did not build the rewrite",
        [OUTCOME_ARGUMENTS] = "it takes shared virtual memory, or arguments that an extension sets",
        [OUTCOME_IN_CALLBACK] = "it was launched from a callback, where nothing may be built",
        [OUTCOME_SIZES] = "the sizes do not fit the rewrite",
        [OUTCOME_REFUSED] = "the driver did not launch the rewrite",
        [OUTCOME_TRIAL] = "it was timed against the rewrite",
        [OUTCOME_SLOWER] = "the rewrite was slower",
        [OUTCOME_DIFFERENT] = "the rewrite gave other results",
    };
    return outcome == OUTCOME_NO_VARIANT && kernel->refusal ? kernel->refusal : reasons[outcome];
}

const char *record_hindrance(const SeenKernel *kernel) {
    static const char *const reasons[] = {
        [HINDRANCE_NONE] = "no launch of it was copied",
        [HINDRANCE_KERNEL] = "it prints, or its parameters are not understood",
        [HINDRANCE_ARGUMENT] = "clopt cannot copy an argument, such as shared virtual memory",
        [HINDRANCE_OVERLAP] = "two of its arguments are overlapping parts of one buffer",
        [HINDRANCE_USER_EVENT] = "a user event was pending, so clopt could not wait for its data",
        [HINDRANCE_CALLBACK] = "it was launched from a callback, where clopt may not wait for data",
        [HINDRANCE_DEVICE] = "the driver refused to copy its data, or to run on the copies",
    };
    const Inspection *inspection = kernel->inspection;
    return inspection && inspection->obstacle ? inspection->obstacle
                                              : reasons[kernel->tally->hindrance];
}

Strings record_variation(Context *cx, const SeenKernel *kernel) {
    const Inspection *inspection = kernel->inspection;
    Strings names = {0};
    for (uint32_t i = 0; inspection && i < inspection->names.count; i++) {
        const ParameterKind kind = inspection->parameters[i].kind;
        if ((kind == PARAMETER_SCALAR || kind == PARAMETER_LOCAL) &&
            tally_argument_varies(kernel->tally, i))
            VECTOR_PUSH(cx, &names, inspection->names.items[i]);
    }
    return names;
}

bool record_is_checked(const Session *session, const SeenKernel *kernel) {
    return session->ledger->checks && kernel->tally->candidates;
}

CheckResult record_check(Context *cx, const SeenKernel *kernel) {
    const Tally *tally = kernel->tally;
    const Difference *difference = &tally->difference;
    if (tally->checks_different) {
        const char *values =
            string_format(cx, ": expected %.9g, got %.9g", difference->expected, difference->found);
        return (CheckResult){CHECK_DIFFERENT,
                             string_format(cx, "'%s' differs first at index %" PRIu64 "%s",
                                           kernel->inspection->names.items[difference->argument],
                                           difference->index, difference->is_float ? values : "")};
    }
    if (tally->checks_inconclusive)
        return (CheckResult){CHECK_INCONCLUSIVE, "the original differs from itself"};
    if (!tally->checks_same)
        return (CheckResult){CHECK_INCONCLUSIVE, record_hindrance(kernel)};
    return (CheckResult){CHECK_SAME};
}

// ---- JSON

static json_t *add_captured(Context *cx, json_t *entry, const SeenKernel *kernel) {
    json_t *saved = json_array();
    FOR_EACH (launch, &kernel->launches)
        saved = json_append(
            saved, json_pack("{ss sI so sb}", "file", utf8_string(cx, launch->file), "launches",
                             (json_int_t)kernel->tally->strata[launch->stratum].launches, "seconds",
                             json_rounded(launch_file_weight(kernel, launch)), "has_data",
                             launch->has_data));
    const Strings variation = record_variation(cx, kernel);
    entry = json_put(entry, "varying_arguments", json_strings(cx, &variation));
    entry = json_put(entry, "varying_sizes", json_boolean(kernel->tally->sizes_vary));
    entry = json_put(entry, "saved", saved);
    if (!kernel->launches.count)
        entry = json_put(entry, "reason", json_string(utf8_string(cx, record_hindrance(kernel))));
    return entry;
}

static json_t *check_entry(Context *cx, const SeenKernel *kernel) {
    const Tally *tally = kernel->tally;
    const CheckResult result = record_check(cx, kernel);
    json_t *same = result.verdict == CHECK_INCONCLUSIVE
                       ? json_null()
                       : json_boolean(result.verdict == CHECK_SAME);
    const uint64_t count =
        tally->checks_same + tally->checks_different + tally->checks_inconclusive;
    return json_pack("{so sI ss*}", "same", same, "launches", (json_int_t)count, "reason",
                     utf8_string(cx, result.reason));
}

static json_t *add_outcomes(Context *cx, json_t *entry, const SeenKernel *kernel) {
    const Tally *tally = kernel->tally;
    json_t *originals = json_array();
    for (Outcome outcome = OUTCOME_REWRITTEN + 1; outcome < OUTCOME_COUNT; outcome++)
        if (tally->outcomes[outcome])
            originals = json_append(
                originals, json_pack("{sI ss}", "launches", (json_int_t)tally->outcomes[outcome],
                                     "reason", utf8_string(cx, record_reason(kernel, outcome))));
    entry =
        json_put(entry, "rewritten", json_integer((json_int_t)tally->outcomes[OUTCOME_REWRITTEN]));
    if (kernel->passes)
        entry = json_put(entry, "passes", json_string(utf8_string(cx, kernel->passes)));
    return json_put(entry, "original", originals);
}

static json_t *kernel_entry(Context *cx, const Session *session, const SeenKernel *kernel) {
    const SeenSource *source = kernel->source;
    const Tally *tally = kernel->tally;
    json_t *entry =
        json_pack("{ss ss* ss ss sI so}", "name", utf8_string(cx, kernel->name), "source",
                  utf8_string(cx, source->file), "options", utf8_string(cx, source->options),
                  "device", utf8_string(cx, source->device.name), "launches",
                  (json_int_t)tally->launches, "seconds", json_rounded(tally_seconds(tally)));
    if (session->capture)
        return add_captured(cx, entry, kernel);
    entry = add_outcomes(cx, entry, kernel);
    return record_is_checked(session, kernel) ? json_put(entry, "check", check_entry(cx, kernel))
                                              : entry;
}

json_t *record_make(Context *cx, const Session *session) {
    const Totals totals = record_totals(session);
    const SeenKernels ranking = record_ranking(cx, session);
    json_t *kernels = json_array();
    FOR_EACH (kernel, &ranking)
        kernels = json_append(kernels, kernel_entry(cx, session, *kernel));
    return json_pack("{si sb so so so so sI sI so}", "format", capture_kind.format, "ended",
                     session->end > 0, "wall_seconds", json_rounded(totals.wall), "kernel_seconds",
                     json_rounded(totals.kernels), "transfer_seconds",
                     json_rounded(totals.transfers), "clopt_seconds", json_rounded(totals.overhead),
                     "launches", (json_int_t)totals.launches, "rewritten",
                     (json_int_t)totals.rewritten, "kernels", kernels);
}
