// Tables for people. They list the costliest kernels; --json has them all.
#include "driver/session/summary.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "backend/words.h"
#include "driver/cli/testbed.h"
#include "driver/session/folder.h"
#include "driver/session/inspection.h"
#include "driver/session/isolate.h"
#include "driver/session/record.h"
#include "driver/session/sources.h"
#include "frontend/frontend.h"
#include "passes/lint/lint.h"

enum { MOST_ROWS = 20, ADVISED_KERNELS = 3, NARROWEST_NAME = 6, WIDEST_NAME = 40 };

static size_t rows_of(const SeenKernels *ranking) {
    return ranking->count < MOST_ROWS ? ranking->count : MOST_ROWS;
}

static int name_width(const SeenKernels *ranking) {
    size_t width = NARROWEST_NAME;
    for (size_t i = 0; i < rows_of(ranking); i++) {
        const size_t length = strlen(ranking->items[i]->name);
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    return (int)width;
}

static const char *spell_time(Context *cx, const Tally *tally) {
    return tally->time.commands ? seconds_spell(cx, tally_seconds(tally)) : "-";
}

static void put_rest(Context *cx, const Session *session, const SeenKernels *ranking, Text *out) {
    if (ranking->count > MOST_ROWS)
        text_printf(cx, out, "  and %zu more, which --json lists\n", ranking->count - MOST_ROWS);
    const uint64_t untracked = session->ledger->untracked_launches;
    if (untracked)
        text_printf(cx, out, "  and %" PRIu64 " of kernels that clopt could not follow\n",
                    untracked);
}

// Returns whether there were none.
static bool explain_no_launches(Context *cx, const Session *session, Text *out) {
    if (record_totals(session).launches)
        return false;
    text_put(cx, out,
             session->ledger->processes
                 ? "clopt: the program launched no kernel\n"
                 : "clopt: saw no OpenCL program being built; if there was one, its loader has no "
                   "layers, or its environment was cleared\n");
    return true;
}

// ---- capture

static void put_time(Context *cx, const char *label, double seconds, double whole, Text *out) {
    text_printf(cx, out, "  %-10s %10s %4.0f%%\n", label, seconds_spell(cx, seconds),
                whole > 0 ? 100 * seconds / whole : 0);
}

static const char *describe_saved(Context *cx, const SeenKernel *kernel) {
    if (!kernel->launches.count)
        return string_format(cx, "none: %s", record_hindrance(kernel));
    Text text = {0};
    text_printf(cx, &text, "%zu", kernel->launches.count);
    if (!kernel->launches.items[0].has_data)
        text_put(cx, &text, ", without data that pass --data-limit");
    Strings variation = record_variation(cx, kernel);
    if (kernel->tally->sizes_vary)
        VECTOR_PUSH(cx, &variation, "the sizes");
    if (variation.count)
        text_printf(cx, &text, "; varying: %s", string_join(cx, &variation, ", "));
    return text.bytes;
}

typedef struct Consultation {
    const Session *session;
    const SeenKernel *kernel;
    const char *folder;
} Consultation;

static void advise(Context *cx, const void *data, Fields *results) {
    const Consultation *consultation = data;
    const SeenKernel *kernel = consultation->kernel;
    RewriteRequest request = source_request(cx, consultation->session, kernel->source);
    const Launch *launch =
        launch_read(cx, folder_path(cx, consultation->folder, kernel->launches.items[0].file));
    const LaunchHint hint = launch_hint(cx, launch);
    VECTOR_PUSH(cx, &request.settings.hints, hint);
    frontend_translate(cx, &request.options, source_read(cx, launch->source));
    const Remarks remarks = lint_unit(cx, &request.settings, &(Strings){0});
    Text text = {0};
    FOR_EACH (remark, &remarks)
        if (remark->function && strcmp(remark->function, kernel->name) == 0)
            remark_render(cx, remark, false, &text);
    VECTOR_PUSH(cx, results, field_of_string(text_string(&text)));
}

static void put_advice(Context *cx, const Consultation *consultation, Text *out) {
    Message results = {0};
    if (consultation->kernel->launches.count && !isolate(cx, advise, consultation, &results))
        text_put(cx, out, message_string(&results, 0));
    message_free(&results);
}

Text summary_of_capture(Session *session, const char *folder) {
    Context *cx = session->job->cx;
    Text out = {0};
    if (explain_no_launches(cx, session, &out))
        return out;
    const Totals totals = record_totals(session);
    const double host = fmax(totals.wall - totals.overhead - totals.kernels - totals.transfers, 0);
    const double whole = totals.kernels + totals.transfers + host;
    text_printf(cx, &out,
                "clopt: captured to %s, with %.1f MiB of data (the limit is %" PRIu64 ")\n", folder,
                ldexp((double)session->ledger->data_saved, -20), session->ledger->data_limit >> 20);
    put_time(cx, "kernels", totals.kernels, whole, &out);
    put_time(cx, "transfers", totals.transfers, whole, &out);
    put_time(cx, "host", host, whole, &out);

    const SeenKernels ranking = record_ranking(cx, session);
    const int width = name_width(&ranking);
    text_printf(cx, &out, "\n  %-*s %9s %10s %5s  saved\n", width, "kernel", "launches", "time",
                "share");
    for (size_t i = 0; i < rows_of(&ranking); i++) {
        const SeenKernel *kernel = ranking.items[i];
        const double seconds = tally_seconds(kernel->tally);
        text_printf(cx, &out, "  %-*s %9" PRIu64 " %10s %4.0f%%  %s\n", width, kernel->name,
                    (uint64_t)kernel->tally->launches, spell_time(cx, kernel->tally),
                    totals.kernels > 0 ? 100 * seconds / totals.kernels : 0,
                    describe_saved(cx, kernel));
    }
    put_rest(cx, session, &ranking, &out);
    text_put(cx, &out, "\n");
    for (size_t i = 0; i < ranking.count && i < ADVISED_KERNELS; i++)
        put_advice(cx, &(Consultation){session, ranking.items[i], folder}, &out);
    text_printf(cx, &out, "clopt: next, 'clopt tune %s --relaunch -o PLAN'\n",
                words_spell(cx, &(Strings){.items = &folder, .count = 1}));
    return out;
}

// ---- run

static const char *describe_outcomes(Context *cx, const SeenKernel *kernel) {
    const Tally *tally = kernel->tally;
    Strings parts = {0};
    if (tally->outcomes[OUTCOME_REWRITTEN])
        VECTOR_PUSH(cx, &parts, kernel->passes);
    for (Outcome outcome = OUTCOME_REWRITTEN + 1; outcome < OUTCOME_COUNT; outcome++) {
        const uint64_t count = tally->outcomes[outcome];
        const char *reason = record_reason(kernel, outcome);
        if (count && count == tally->launches)
            VECTOR_PUSH(cx, &parts, string_format(cx, "the original: %s", reason));
        else if (count)
            VECTOR_PUSH(cx, &parts, string_format(cx, "%" PRIu64 " original: %s", count, reason));
    }
    return string_join(cx, &parts, "; ");
}

Text summary_of_run(const Session *session) {
    Context *cx = session->job->cx;
    Text out = {0};
    if (explain_no_launches(cx, session, &out))
        return out;
    const Totals totals = record_totals(session);
    text_printf(cx, &out, "clopt: %" PRIu64 " of %" PRIu64 " launches ran rewritten\n",
                totals.rewritten, totals.launches);
    const SeenKernels ranking = record_ranking(cx, session);
    const int width = name_width(&ranking);
    text_printf(cx, &out, "  %-*s %9s %10s  what ran\n", width, "kernel", "launches", "time");
    for (size_t i = 0; i < rows_of(&ranking); i++) {
        const SeenKernel *kernel = ranking.items[i];
        const Tally *tally = kernel->tally;
        text_printf(cx, &out, "  %-*s %9" PRIu64 " %10s  %s\n", width, kernel->name,
                    (uint64_t)tally->launches, spell_time(cx, tally),
                    describe_outcomes(cx, kernel));
    }
    put_rest(cx, session, &ranking, &out);
    return out;
}

Text summary_of_checks(const Session *session, bool is_complete) {
    Context *cx = session->job->cx;
    Text out = {0};
    int64_t counts[3] = {0};
    FOR_EACH (kernel, &session->kernels) {
        if (!record_is_checked(session, *kernel))
            continue;
        const CheckResult result = record_check(cx, *kernel);
        counts[result.verdict]++;
        if (result.verdict == CHECK_DIFFERENT)
            text_printf(cx, &out,
                        "clopt: warning: the rewrite of '%s' gave other results, so the original "
                        "ran from then on: %s\n",
                        (*kernel)->name, result.reason);
        if (result.verdict == CHECK_INCONCLUSIVE && is_complete)
            text_printf(cx, &out, "clopt: the check of '%s' is inconclusive: %s\n", (*kernel)->name,
                        result.reason);
    }
    if (session->ledger->checks && is_complete)
        text_printf(cx, &out,
                    "clopt: checked %s: %" PRId64 " the same, %" PRId64 " different, %" PRId64
                    " inconclusive\n",
                    string_count(cx, counts[0] + counts[1] + counts[2], "kernel"),
                    counts[CHECK_SAME], counts[CHECK_DIFFERENT], counts[CHECK_INCONCLUSIVE]);
    return out;
}
