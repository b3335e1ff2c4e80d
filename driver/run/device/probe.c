// OpenCL cannot list a compiler's macros, but a kernel can spell them, one to a line:
//
//     #ifdef cl_khr_fp64
//     VALUE((cl_khr_fp64)) "\n"
//     #else
//     "\n"
//     #endif
//
// An answer may open a branch that tests more names, so the source is read until it asks no more.
#include "driver/run/device/probe.h"

#include <limits.h>
#include <string.h>

#include "driver/run/device/build.h"
#include "frontend/preprocess/history.h"

// What is still unanswered after the last round stays unknown, and no pass relies on it.
enum { MAX_ROUNDS = 16, BYTES_PER_ANSWER = 1024 };

typedef struct Round {
    const Probe *probe;
    BuildOptions options;
    const Source *source;
    Context *scratch; // in which the source is read
    Device device;
    Strings questions;
} Round;

static void read_source(Context *scratch, void *data) {
    const Round *round = data;
    scratch->options = &round->options;
    preprocess(scratch, source_add(scratch, round->source->path, round->source->bytes,
                                   round->source->length));
}

static bool is_for_device(const MacroUse *use) {
    const bool is_open = use->origin == ORIGIN_NOBODY || use->origin == ORIGIN_DEVICE;
    const bool is_version = use->origin == ORIGIN_VERSION || use->origin == ORIGIN_DEFAULT_STANDARD;
    return (is_open || (is_version && use->reads_value)) && !name_is(use->name, "__CLOPT__");
}

static void add_questions(Context *cx, Round *round, const MacroUses *uses, Map *asked) {
    FOR_EACH (use, uses) {
        const Name *name = is_for_device(use) ? name_of(cx, use->name->text) : NULL;
        if (name && map_add(cx, asked, name))
            VECTOR_PUSH(cx, &round->questions, name->text);
    }
}

// A wrong guess about the device may lead to an #error. The questions up to there still count.
static void find_questions(Context *cx, void *data) {
    Round *round = data;
    context_try(round->scratch, read_source, round);
    if (!round->scratch->tokens)
        return;
    Map asked = {0};
    FOR_EACH (known, &round->options.device_macros)
        map_add(cx, &asked, name_of(cx, known->name));
    const History *history = round->scratch->tokens->history;
    add_questions(cx, round, &history->uses, &asked);
    FOR_EACH (conditional, &history->conditionals)
        if (!conditional->is_guard)
            add_questions(cx, round, &conditional->uses, &asked);
}

// The name of a query is an error without its operand.
static void put_question(Context *cx, Text *text, const char *question) {
    const int length = (int)strcspn(question, "(");
    const bool is_query_name = !question[length] && (string_starts_with(question, "__has_") ||
                                                     string_starts_with(question, "__is_"));
    text_printf(cx, text, "#ifdef %.*s\n%s((%s)) \"\\n\"\n#else\n\"\\n\"\n#endif\n", length,
                question, is_query_name ? "CLOPT_TEXT" : "CLOPT_VALUE", question);
}

static cl_kernel build_probe(Context *cx, Round *round, size_t size) {
    BuildOptions flags = {.words = round->options.words};
    KernelFile file = {"the probe of its macros", "probe.cl", .options = &flags};
    text_put(cx, &file.text,
             "#define CLOPT_TEXT(x) #x\n#define CLOPT_VALUE(x) CLOPT_TEXT(x)\n"
             "__constant char clopt_answers[] =\n");
    FOR_EACH (question, &round->questions)
        put_question(cx, &file.text, *question);
    text_printf(cx, &file.text,
                ";\n__kernel void clopt_probe(__global char *out) {\n"
                "    for (unsigned i = 0; i < sizeof clopt_answers && i < %zu; i++)\n"
                "        out[i] = clopt_answers[i];\n}\n",
                size);
    return device_build(cx, &round->device, &file, "clopt_probe");
}

static const char *run_probe(Context *cx, Round *round) {
    Device *device = &round->device;
    const OpenCL *cl = device->cl;
    const size_t size = round->questions.count * BYTES_PER_ANSWER, one = 1;
    char *answers = context_allocate(cx, size + 1);
    cl_kernel kernel = build_probe(cx, round, size);
    cl_int error = CL_SUCCESS;
    cl_mem buffer = cl->CreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, size, answers, &error);
    device_check(cx, device, error, "create a buffer");
    device_own(cx, device, RESOURCE_MEMORY, buffer);
    error = cl->SetKernelArg(kernel, 0, sizeof buffer, &buffer);
    if (error == CL_SUCCESS)
        error = cl->EnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
    device_check(cx, device, error, "run the probe of its macros");
    device_read(cx, device, buffer, 0, size, answers);
    return answers;
}

// A line is empty, or holds the value in parentheses.
static void ask(Context *cx, void *data) {
    Round *round = data;
    if (!round->device.queue)
        device_attach(cx, &round->device, round->probe->cl, &round->probe->device);
    const char *line = run_probe(cx, round);
    FOR_EACH (question, &round->questions) {
        const size_t length = strcspn(line, "\n");
        if (!line[length])
            context_fail(cx, 0, "%s does not tell the value of %s", round->device.info.name,
                         *question);
        const char *value = length >= 2 ? string_copy(cx, line + 1, length - 2) : NULL;
        VECTOR_PUSH(cx, &round->options.device_macros, (DeviceMacro){*question, value});
        line += length + 1;
    }
}

DeviceMacros probe_macros(Context *cx, const Probe *probe, const BuildOptions *options,
                          const Source *source) {
    Round round = {probe, *options, source, .scratch = NULL};
    round.options.device_macros = (DeviceMacros){0};
    FOR_EACH (known, &options->device_macros)
        VECTOR_PUSH(cx, &round.options.device_macros, *known);
    bool is_sound = true;
    for (int count = 0; is_sound && count < MAX_ROUNDS && (!count || round.questions.count);
         count++) {
        round.questions = (Strings){0};
        round.scratch = context_create();
        cx->out_of_memory |= !round.scratch;
        is_sound = round.scratch && context_try(cx, find_questions, &round);
        context_destroy(round.scratch);
        is_sound = is_sound && (!round.questions.count || context_try(cx, ask, &round));
    }
    device_close(&round.device);
    if (!is_sound)
        context_unwind(cx);
    return round.options.device_macros;
}

Probe probe_find(Context *cx, const char *spec) {
    const OpenCL *cl = opencl_load(cx);
    return (Probe){cl, device_find(cx, cl, spec)};
}

Probe probe_of_device(Context *cx, cl_device_id id) {
    const OpenCL *cl = opencl_of_device(cx, id);
    return (Probe){cl, device_describe(cl, id)};
}

void probe_fit(Context *cx, const DeviceInfo *info, bool keeps_target, Settings *settings) {
    const Target *fitting = device_target(info);
    Target *target = NEW(cx, Target);
    *target = *(keeps_target ? settings->target : fitting);
    target->has_fragile_barriers |= fitting->has_fragile_barriers;
    target->local_bytes = info->local_bytes < INT_MAX ? (int)info->local_bytes : INT_MAX;
    settings->target = target;
    settings->assume_no_pocl = !device_is_pocl(info);
}
