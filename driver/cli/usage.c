// Checks a command line as a whole, before any work is done.
#include "driver/cli/usage.h"

#include <string.h>

#include "backend/paths.h"
#include "driver/run/launch/argument.h"
#include "frontend/support/name.h"

const char *usage_destination(Context *cx, const Invocation *invocation, const char *input) {
    const char *folder = invocation->output_folder;
    const char *kept = map_get(&invocation->kept_paths, input);
    if (folder)
        return string_format(cx, "%s%s%s", folder, *path_name(folder) ? "/" : "",
                             kept ? kept : path_name(input));
    if (invocation->in_place)
        return input;
    return invocation->output && strcmp(invocation->output, "-") != 0 ? invocation->output : NULL;
}

const char *usage_depfile(Context *cx, const Invocation *invocation, const char *input) {
    const char *target = usage_destination(cx, invocation, input);
    if (!invocation->depfile || invocation->depfile_path || !target)
        return NULL;
    return string_format(cx, "%s.d", target);
}

const char *usage_new_launch(Context *cx, const Invocation *invocation, size_t index) {
    const char *path = invocation->emit_launch;
    if (!path || !index || outputs_is_stream(path))
        return path;
    const char *dot = strrchr(path_name(path), '.');
    const int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    return string_format(cx, "%.*s.%zu%s", stem, path, index + 1, path + stem);
}

static const Name *file_key(const Job *job, const char *path) {
    return name_of(job->cx, path_absolute(job->cx, path));
}

static _Noreturn void fail_for_both(Job *job, const char *path, const char *use,
                                    const char *other) {
    job_fail(job, STATUS_BAD_USAGE, "%s would be both %s and %s", path, use, other);
}

// `files` says of each file what it is used for. One whose use is exclusive has no other.
static void claim(Job *job, Map *files, const char *path, const char *use, bool is_exclusive) {
    if (!path || outputs_is_stream(path))
        return;
    const Name *key = file_key(job, path);
    const char *other_use = map_get(files, key);
    if (other_use && is_exclusive)
        fail_for_both(job, path, other_use, use);
    map_put(job->cx, files, key, (void *)use);
    if (is_exclusive || path == job->invocation.output)
        map_put(job->cx, &job->output_uses, key, (void *)use);
}

void usage_check_input(Job *job, const char *path, const char *use) {
    const char *output_use =
        job->output_uses.entries ? map_get(&job->output_uses, file_key(job, path)) : NULL;
    if (output_use)
        fail_for_both(job, path, use, output_use);
}

void usage_check_launch(Job *job, const Launch *launch) {
    FOR_EACH (argument, &launch->arguments)
        if ((*argument)->fill.kind == FILL_FILE)
            usage_check_input(job, (*argument)->fill.path, "a data file");
}

// Of the folders, each ending in a slash, that two paths start with.
static size_t shared_length(const char *one, const char *other, size_t most) {
    size_t length = 0;
    for (size_t i = 0; i < most && one[i] && one[i] == other[i]; i++)
        length = one[i] == '/' ? i + 1 : length;
    return length;
}

// Inputs of one name keep the folders that tell them apart.
static void keep_namesakes_apart(Context *cx, Invocation *invocation) {
    typedef struct {
        const char *folder; // of the first
        size_t shared;      // how much of it all have
    } Namesakes;
    Map by_name = {0};
    FOR_EACH (input, &invocation->operands) {
        const Name *name = name_of(cx, path_name(*input));
        const char *folder = path_absolute_folder(cx, *input);
        Namesakes *namesakes = map_get(&by_name, name);
        if (!namesakes) {
            namesakes = NEW(cx, Namesakes);
            *namesakes = (Namesakes){folder, strlen(folder)};
            map_put(cx, &by_name, name, namesakes);
        }
        namesakes->shared = shared_length(namesakes->folder, folder, namesakes->shared);
    }
    FOR_EACH (input, &invocation->operands) {
        const Namesakes *namesakes = map_get(&by_name, name_of(cx, path_name(*input)));
        map_put(cx, &invocation->kept_paths, *input,
                string_format(cx, "%s%s", path_absolute_folder(cx, *input) + namesakes->shared,
                              path_name(*input)));
    }
}

// The outputs whose names are made from those of the inputs.
static void claim_for_each_input(Job *job, Map *files) {
    Context *cx = job->cx;
    const Invocation *invocation = &job->invocation;
    for (size_t i = 0; i < invocation->operands.count; i++) {
        const char *input = invocation->operands.items[i];
        if (invocation->output_folder)
            claim(job, files, usage_destination(cx, invocation, input),
                  string_format(cx, "the rewrite of %s", input), true);
        if (i == 0 || invocation->output_folder)
            claim(job, files, usage_depfile(cx, invocation, input), "a depfile", true);
        if (i == 0 || job->scope == SCOPE_TUNE)
            claim(job, files, usage_new_launch(cx, invocation, i), "the new launch file", true);
    }
}

void usage_check_outputs(Job *job) {
    const Invocation *invocation = &job->invocation;
    if (invocation->output_folder)
        keep_namesakes_apart(job->cx, &job->invocation);
    Map files = {0};
    FOR_EACH (operand, &invocation->operands)
        claim(job, &files, *operand, "an input", false);

    // "-o FILE FILE" says plainly enough that FILE is to be rewritten in place.
    bool may_replace_input =
        job->scope == SCOPE_REWRITE && !invocation->diff && !invocation->preprocess_only;
    claim(job, &files, invocation->output, "the output", !may_replace_input);
    claim_for_each_input(job, &files);
    claim(job, &files, invocation->report, "the report", true);
    claim(job, &files, invocation->json_file, "the JSON file", true);
    claim(job, &files, invocation->html, "the HTML page", true);
    claim(job, &files, invocation->emit_header, "the launch header", true);
    claim(job, &files, invocation->emit_script, "the new script", true);
    claim(job, &files, invocation->depfile_path, "the depfile", true);

    FOR_EACH (script, &invocation->scripts)
        usage_check_input(job, script->path, "a script");
    if (job->launch) {
        usage_check_input(job, job->launch->path, "the launch file");
        usage_check_launch(job, job->launch);
    }
}

void usage_check_rewrite(Job *job) {
    const Invocation *given = &job->invocation;
    size_t inputs = given->operands.count, streams = 0;
    FOR_EACH (operand, &given->operands)
        streams += strcmp(*operand, "-") == 0;
    bool file_each = given->in_place || given->output_folder;
    bool needs_rewrite = given->in_place || given->emit_launch || given->emit_header || given->html;
    const struct {
        bool is_broken;
        const char *message;
    } rules[] = {
        {inputs == 0, "no input file; 'clopt --help' shows how to give one"},
        {!!given->output + !!given->output_folder + given->in_place > 1,
         "give only one of -o, --out-dir and -i"},
        {given->diff && file_each,
         "--diff goes to standard output or to -o, not to -i or --out-dir"},
        {inputs > 1 && !file_each && !given->diff,
         string_format(job->cx,
                       "several files need --out-dir, -i or --diff, and '%s' is a second input",
                       inputs > 1 ? given->operands.items[1] : "")},
        {streams > 1, "standard input can be read only once"},
        {streams && file_each, "standard input has no name for -i or --out-dir; use -o"},
        {given->preprocess_only && needs_rewrite,
         "-E cannot be combined with -i, --html, --emit-launch or --emit-header"},
        {given->emit_launch && !given->launch, "--emit-launch needs --launch, to start from"},
        {(given->emit_launch || given->emit_header) && inputs > 1,
         "--emit-launch and --emit-header take one input file"},
        {(given->depfile || given->depfile_path) &&
             (given->in_place || !usage_destination(job->cx, given, "")),
         "a depfile needs -o or --out-dir, to name its target"},
    };
    for (size_t i = 0; i < LENGTH_OF(rules); i++) {
        if (rules[i].is_broken)
            job_fail(job, STATUS_BAD_USAGE, "%s", rules[i].message);
    }
    FOR_EACH (operand, &given->operands)
        if (given->in_place && outputs_is_stream(*operand))
            job_fail(job, STATUS_BAD_USAGE, "-i cannot replace %s, which is no plain file",
                     *operand);
}
