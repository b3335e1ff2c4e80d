// Gathers the launch files by kernel, and settles one set of build options for them all.
#include "driver/tune/problem.h"

#include <stdlib.h>
#include <string.h>

#include "backend/paths.h"

static bool has_word(const BuildOptions *options, const char *word) {
    FOR_EACH (other, &options->words)
        if (strcmp(*other, word) == 0)
            return true;
    return false;
}

static void reconcile(Problem *problem, const Testbed *testbed, const Testbed *other) {
    Context *cx = problem->job->cx;
    BuildOptions *options = &problem->request.options;
    FOR_EACH (word, &testbed->request.options.words) {
        if (has_word(&other->request.options, *word) || string_starts_with(*word, "-I"))
            continue;
        if (!string_starts_with(*word, "-D") && !string_starts_with(*word, "-U"))
            context_fail(cx, 0, "%s builds with %s and %s does not; tune them apart",
                         testbed->launch->path, *word, other->launch->path);
        const char *macro = string_copy(cx, *word + 2, strcspn(*word + 2, "=("));
        if (!options_keeps(options, macro))
            VECTOR_PUSH(cx, &options->kept_macros, macro);
    }
}

static void add_testbed(Problem *problem, Testbed *testbed) {
    Context *cx = problem->job->cx;
    VECTOR_PUSH(cx, &problem->testbeds, testbed);
    const Testbed *first = problem->testbeds.items[0];
    if (strcmp(path_absolute(cx, testbed->file.path), path_absolute(cx, first->file.path)) != 0)
        context_fail(cx, testbed->launch->source_at,
                     "this is not the source of %s; tune them apart", first->launch->path);
    if (testbed == first)
        problem->request =
            invocation_request(cx, &problem->job->invocation, &first->launch->options);
    reconcile(problem, testbed, first);
    reconcile(problem, first, testbed);

    size_t i = 0;
    while (i < problem->kernels.count &&
           strcmp(problem->kernels.items[i].name, testbed->launch->kernel) != 0)
        i++;
    if (i == problem->kernels.count)
        VECTOR_PUSH(cx, &problem->kernels, (TunedKernel){.name = testbed->launch->kernel});
    VECTOR_PUSH(cx, &problem->kernels.items[i].testbeds, testbed);
}

static int64_t common_divisor(int64_t left, int64_t right) {
    return right == 0 ? left : common_divisor(right, left % right);
}

LaunchHint problem_hint(Context *cx, const TunedKernel *kernel) {
    const Launch *heaviest = kernel->testbeds.items[0]->launch;
    FOR_EACH (testbed, &kernel->testbeds)
        heaviest = (*testbed)->launch->weight > heaviest->weight ? (*testbed)->launch : heaviest;
    LaunchHint hint = launch_hint(cx, heaviest);
    FOR_EACH (testbed, &kernel->testbeds) {
        const LaunchHint other = launch_hint(cx, (*testbed)->launch);
        for (size_t d = 0; d < LENGTH_OF(hint.global); d++)
            hint.global_step[d] =
                common_divisor(hint.global_step[d], llabs(other.global[d] - hint.global[d]));
        FOR_EACH (argument, &hint.arguments) {
            const ArgumentHint there = hint_argument(&other, argument->name);
            argument->has_value &= there.has_value && there.value == argument->value;
        }
    }
    return hint;
}

Problem problem_load(Job *job) {
    Problem problem = {.job = job};
    FOR_EACH (path, &job->invocation.operands)
        add_testbed(&problem, testbed_load(job, *path, true));
    FOR_EACH (kernel, &problem.kernels) {
        LaunchHint sizes = problem_hint(job->cx, kernel);
        sizes.arguments.count = 0;
        VECTOR_PUSH(job->cx, &problem.request.settings.hints, sizes);
    }
    return problem;
}

void problem_fit_device(Problem *problem, const DeviceInfo *device) {
    // Only its target tells a later run of the winning script about a driver's fault.
    const Target *fitting = device_target(device);
    if (!problem->job->invocation.has_target || fitting->has_fragile_barriers)
        problem->request.settings.target = fitting;
    problem->request.settings.assume_no_pocl = !device_is_pocl(device);
}

RewriteRequest problem_request(Context *cx, const Problem *problem, const char *pipeline) {
    RewriteRequest request = problem->request;
    request.steps = (Steps){0};
    pipeline_parse(cx, &request.steps, *pipeline ? pipeline : "O0", 0);
    return request;
}

Rewrite problem_rewrite(Context *cx, const Problem *problem, const char *pipeline) {
    RewriteRequest *request = NEW(cx, RewriteRequest);
    *request = problem_request(cx, problem, pipeline);
    return rewrite_source(cx, request, testbed_source(cx, problem->testbeds.items[0]));
}
