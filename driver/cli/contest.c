// The verdicts of a contest, as a status, as text and as JSON.
#include "driver/cli/contest.h"

#include <stdio.h>
#include <string.h>

ExitStatus rival_status(const Rival *rival) {
    if (rival->differences.count)
        return STATUS_DIFFERENT;
    if (rival->error)
        return STATUS_DEVICE;
    return rival->doubt ? STATUS_INCONCLUSIVE : STATUS_DONE;
}

ExitStatus contest_status(const Contest *contest) {
    static const ExitStatus by_gravity[] = {STATUS_DIFFERENT, STATUS_DEVICE, STATUS_INCONCLUSIVE};
    for (size_t i = 0; i < LENGTH_OF(by_gravity); i++)
        FOR_EACH (rival, &contest->rivals)
            if (rival_status(rival) == by_gravity[i])
                return by_gravity[i];
    return STATUS_DONE;
}

// ---- Text

static void print_timing(Context *cx, int width, const char *label, const Timing *timing) {
    printf("  %-*s %10s  +-%4.1f%%", width, label, seconds_spell(cx, timing->median),
           100 * timing_spread(timing));
}

static void print_timings(Context *cx, const Contest *contest) {
    const char *original = contest->original.label;
    int width = (int)strlen(original);
    FOR_EACH (rival, &contest->rivals)
        if ((int)strlen(rival->file.label) > width)
            width = (int)strlen(rival->file.label);
    printf("median of %zu runs, by %s:\n", contest->timing->runs,
           contest->testbed->launch->steps > 1 ? "the host's clock" : "the device's events");
    print_timing(cx, width, original, contest->timing);
    putchar('\n');
    FOR_EACH (rival, &contest->rivals) {
        if (!rival->timing)
            continue;
        print_timing(cx, width, rival->file.label, rival->timing);
        printf("  %6.2fx%s\n", contest->timing->median / rival->timing->median,
               timing_is_tie(contest->timing, rival->timing) ? " (within noise)" : "");
    }
}

void contest_print_text(Context *cx, const Contest *contest) {
    const Launch *launch = contest->testbed->launch;
    printf("%s on %s\n", launch->kernel, contest->device.info.name);
    FOR_EACH (rival, &contest->rivals) {
        const char *label = rival->file.label;
        const ExitStatus status = rival_status(rival);
        if (status == STATUS_DONE && launch->tolerance > 0)
            printf("%s gives the same results, within %g\n", label, launch->tolerance);
        else if (status == STATUS_DONE)
            printf("%s gives the same results\n", label);
        else if (status == STATUS_INCONCLUSIVE)
            printf("the comparison with %s is inconclusive:\n  %s\n", label, rival->doubt);
        else if (status == STATUS_DIFFERENT)
            printf("%s gives different results:\n  %s\n", label,
                   string_join(cx, &rival->differences, "\n  "));
    }
    if (contest->timing)
        print_timings(cx, contest);
}

// ---- JSON

static json_t *put_timing(json_t *entry, const Timing *timing) {
    if (!timing)
        return entry;
    entry = json_put(entry, "median_ms", json_rounded(timing->median * 1e3));
    entry = json_put(entry, "spread", json_rounded(timing_spread(timing)));
    return json_put(entry, "runs", json_integer((json_int_t)timing->runs));
}

static json_t *rival_entry(Context *cx, const Contest *contest, const Rival *rival) {
    const ExitStatus status = rival_status(rival);
    const bool is_open = status == STATUS_INCONCLUSIVE;
    json_t *entry = json_pack("{ss ss so so ss* ss*}", "name", utf8_string(cx, rival->file.label),
                              "kernel", utf8_string(cx, rival->launch->kernel), "same",
                              is_open ? json_null() : json_boolean(status == STATUS_DONE),
                              "differences", json_strings(cx, &rival->differences), "reason",
                              is_open ? utf8_string(cx, rival->doubt) : NULL, "error",
                              utf8_string(cx, rival->error));
    if (!rival->timing)
        return entry;
    entry = put_timing(entry, rival->timing);
    entry =
        json_put(entry, "speedup", json_rounded(contest->timing->median / rival->timing->median));
    return json_put(entry, "within_noise",
                    json_boolean(timing_is_tie(contest->timing, rival->timing)));
}

void contest_print_json(Context *cx, const Contest *contest) {
    json_t *original =
        json_pack("{ss}", "kernel", utf8_string(cx, contest->testbed->launch->kernel));
    json_t *results = json_array();
    FOR_EACH (rival, &contest->rivals)
        results = json_append(results, rival_entry(cx, contest, rival));
    json_t *root = json_pack("{si ss so so}", "format", 1, "device",
                             utf8_string(cx, contest->device.info.name), "original",
                             put_timing(original, contest->timing), "results", results);
    fputs(json_text(cx, root).bytes, stdout);
}
