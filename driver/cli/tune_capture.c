// clopt tune DIR: tunes the kernels of a capture, writes the plan, and says what to expect of it.
#include <string.h>
#include <sys/stat.h>

#include "backend/words.h"
#include "driver/cli/commands.h"
#include "driver/cli/testbed.h"
#include "driver/plan/rounds.h"
#include "driver/plan/writer.h"
#include "driver/session/folder.h"

enum { MOST_ROWS = 20 };

typedef struct Forecast {
    double before, after; // of all kernels
    double kernel_gain, program_gain;
} Forecast;

static Forecast forecast_of(const Captured *captured) {
    Forecast forecast = {.kernel_gain = 1, .program_gain = 1};
    FOR_EACH (kernel, &captured->kernels) {
        forecast.before += kernel->seconds;
        forecast.after += captured_expected_seconds(kernel);
    }
    if (forecast.after > 0) {
        const double other = captured->other_seconds;
        forecast.kernel_gain = forecast.before / forecast.after;
        forecast.program_gain = (forecast.before + other) / (forecast.after + other);
    }
    return forecast;
}

static void put_table(Context *cx, const Captured *captured, Text *out) {
    text_printf(cx, out, "%10s %10s %8s  kernel\n", "before", "after", "gain");
    for (size_t i = 0; i < captured->kernels.count && i < MOST_ROWS; i++) {
        const CapturedKernel *kernel = &captured->kernels.items[i];
        text_printf(cx, out, "%10s ", seconds_spell(cx, kernel->seconds));
        if (kernel->note)
            text_printf(cx, out, "%19s  %s stays: %.*s\n", "", kernel->name,
                        (int)strcspn(kernel->note, "\n"), kernel->note);
        else
            text_printf(cx, out, "%10s %7.2fx  %s: %s\n",
                        seconds_spell(cx, captured_expected_seconds(kernel)), kernel->speedup,
                        kernel->name, kernel->pipeline);
    }
    if (captured->kernels.count > MOST_ROWS)
        text_printf(cx, out, "and %zu more, which --json lists\n",
                    captured->kernels.count - MOST_ROWS);
    const Forecast forecast = forecast_of(captured);
    text_printf(cx, out,
                "\nExpected: %.2fx in the kernels (%s to %s), and %.2fx in the whole program.\n",
                forecast.kernel_gain, seconds_spell(cx, forecast.before),
                seconds_spell(cx, forecast.after), forecast.program_gain);
}

static const char *spell_path(Context *cx, const char *path, const char *ending) {
    const char *word = string_format(cx, "%s%s", path, ending);
    return words_spell(cx, &(Strings){.items = &word, .count = 1});
}

static void put_directions(Context *cx, const char *folder, const Strings *stems, Text *out) {
    if (!stems->count)
        return;
    const char *path = folder_path(cx, folder, stems->items[0]);
    const char *script = spell_path(cx, path, ".clopt");
    text_printf(cx, out,
                "To try it:   clopt run --plan %s -- PROGRAM\n"
                "To keep it:  where FILE.cl is your copy of %s%s,\n"
                "  in CMake:  clopt_add_kernels(TARGET SOURCES FILE.cl SCRIPT %s HEADER)\n"
                "  in make:   clopt FILE.cl --script %s -o OUT.cl --emit-header OUT.h\n"
                "  or take %s as it is. Launch through the functions of %s.\n",
                spell_path(cx, folder, ""), spell_path(cx, path, ".original.cl"),
                stems->count > 1 ? " (and so for each source)" : "", script, script,
                spell_path(cx, path, ".cl"), spell_path(cx, path, "_launch.h"));
}

static json_t *results_of(Context *cx, const Captured *captured) {
    json_t *kernels = json_array();
    FOR_EACH (kernel, &captured->kernels)
        kernels =
            json_append(kernels, json_pack("{ss so so ss* ss*}", "kernel", kernel->name, "seconds",
                                           json_rounded(kernel->seconds), "speedup",
                                           json_rounded(kernel->note ? 1 : kernel->speedup),
                                           "pipeline", kernel->note ? NULL : kernel->pipeline,
                                           "reason", utf8_string(cx, kernel->note)));
    const Forecast forecast = forecast_of(captured);
    return json_pack("{si so so so}", "format", 1, "kernel_speedup",
                     json_rounded(forecast.kernel_gain), "program_speedup",
                     json_rounded(forecast.program_gain), "kernels", kernels);
}

static void check_usage(Job *job) {
    const Invocation *invocation = &job->invocation;
    if (invocation->operands.count > 1)
        job_fail(job, STATUS_BAD_USAGE, "tune takes launch files, or one capture alone");
    if (!invocation->output || strcmp(invocation->output, "-") == 0)
        job_fail(job, STATUS_BAD_USAGE, "tuning a capture needs -o PLAN, a folder for the plan");
    if (invocation->emit_script || invocation->emit_launch || invocation->emit_header)
        job_fail(job, STATUS_BAD_USAGE,
                 "the --emit options are for launch files; a plan holds its scripts and headers");
    if (invocation->request.options.words.count)
        job_fail(job, STATUS_BAD_USAGE,
                 "%s cannot be used with a capture, which has the program's own build options",
                 invocation->request.options.words.items[0]);
}

bool tune_is_for_capture(const Job *job) {
    struct stat status;
    FOR_EACH (operand, &job->invocation.operands)
        if (stat(*operand, &status) == 0 && S_ISDIR(status.st_mode))
            return true;
    return false;
}

void command_tune_capture(Job *job) {
    Context *cx = job->cx;
    const Invocation *invocation = &job->invocation;
    check_usage(job);
    Captured captured = captured_read(cx, invocation->operands.items[0]);
    if (!captured.kernels.count)
        context_fail(cx, 0, "%s holds no kernel: the program launched none", captured.folder);
    plan_claim(cx, invocation->output);
    rounds_tune(job, &captured);
    const Strings stems = plan_write(job, &captured, invocation->output);

    FOR_EACH (kernel, &captured.kernels) {
        VECTOR_PUSH(cx, &job->report.times,
                    (KernelTime){kernel->name, kernel->seconds, captured_expected_seconds(kernel)});
    }
    job->report.device = captured.kernels.items[0].device;
    Text text = {0};
    if (invocation->json) {
        text = json_text(cx, results_of(cx, &captured));
    } else if (!invocation->quiet) {
        put_table(cx, &captured, &text);
        put_directions(cx, invocation->output, &stems, &text);
    }
    job_write(job, "-", &text);
}
