// The table of options, and what each does with its value.
#include "driver/options/option_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "driver/options/sizes.h"

enum {
    SCOPES_COMPARING = SCOPE_VERIFY | SCOPE_BENCH,
    SCOPES_RUNNING = SCOPES_COMPARING | SCOPE_TUNE,
    SCOPES_REMARKING = SCOPE_REWRITE | SCOPES_RUNNING | SCOPE_LINT,
    SCOPES_ANALYSING = SCOPES_REMARKING | SCOPE_SCRIPT | SCOPE_LIBRARY,
    SCOPES_PARSING = SCOPES_ANALYSING | SCOPE_LAUNCH,
    SCOPES_REWRITING = SCOPES_ANALYSING & ~SCOPE_LINT,
    SCOPES_WITH_PIPELINE = SCOPES_REWRITING & ~SCOPE_TUNE,
    SCOPES_INTERCEPTING = SCOPE_CAPTURE | SCOPE_RUN,
    SCOPES_OF_COMMANDS = SCOPES_REMARKING | SCOPES_INTERCEPTING | SCOPE_LAUNCH | SCOPE_LIST,
};

enum { LARGEST_NUMBER = 1000000 };

static void *field_of(const OptionUse *use) {
    return (char *)use->invocation + use->option->field;
}

static void set_flag(const OptionUse *use) {
    *(bool *)field_of(use) = true;
}

static void set_text(const OptionUse *use) {
    *(const char **)field_of(use) = use->value;
}

static void set_count(const OptionUse *use) {
    char *end;
    long count = strtol(use->value, &end, 10);
    if (*end || count < 1 || count > LARGEST_NUMBER)
        context_fail(use->cx, use->location, "%s takes a whole number from 1 to %d, not '%s'",
                     use->option->name, LARGEST_NUMBER, use->value);
    *(int *)field_of(use) = (int)count;
}

static void set_seconds(const OptionUse *use) {
    char *end;
    double seconds = strtod(use->value, &end);
    if (*end || !(seconds > 0 && seconds <= LARGEST_NUMBER))
        context_fail(use->cx, use->location, "%s takes a positive number of seconds, not '%s'",
                     use->option->name, use->value);
    *(double *)field_of(use) = seconds;
}

static size_t choose(const OptionUse *use, const char **names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(use->value, names[i]) == 0)
            return i;
    }
    Strings choices = {names, count, count};
    context_fail(use->cx, use->location, "unknown value '%s' for %s%s; it takes %s", use->value,
                 use->option->name, string_suggestion(use->cx, use->value, &choices),
                 string_join(use->cx, &choices, ", "));
}

static void take_target(const OptionUse *use) {
    Strings names = {0};
    for (size_t i = 0; target_at(i); i++)
        VECTOR_PUSH(use->cx, &names, target_at(i)->name);
    use->invocation->request.settings.target = target_at(choose(use, names.items, names.count));
    use->invocation->has_target = true;
}

static void take_assumption(const OptionUse *use) {
    const char *names[] = {"noalias",   "ulp",     "regroup",         "aligned",
                           "no-offset", "no-pocl", "no-other-macros", "same-headers"};
    Settings *settings = &use->invocation->request.settings;
    BuildOptions *build = &use->invocation->request.options;
    bool *flags[] = {&settings->assume_noalias,   &settings->assume_ulp,
                     &settings->assume_regroup,   &settings->assume_aligned,
                     &settings->assume_no_offset, &settings->assume_no_pocl,
                     &build->no_other_macros,     &build->same_headers};
    *flags[choose(use, names, LENGTH_OF(names))] = true;
}

static void take_color(const OptionUse *use) {
    const char *names[] = {
        [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never"};
    use->invocation->color = (ColorChoice)choose(use, names, LENGTH_OF(names));
}

static void take_relaunch(const OptionUse *use) {
    const char *mode = strchr(use->option->name, '=');
    use->invocation->request.settings.relaunch = !mode                          ? RELAUNCH_ADD
                                                 : strcmp(mode, "=divide") == 0 ? RELAUNCH_DIVIDE
                                                                                : RELAUNCH_REPLACE;
}

static void take_sizes(const OptionUse *use) {
    VECTOR_PUSH(use->cx, &use->invocation->request.settings.hints,
                sizes_parse(use->cx, use->value, use->location));
}

static void take_preset(const OptionUse *use) {
    use->invocation->preset = use->option->name + 1;
    use->invocation->has_pipeline = true;
}

static void take_pipeline(const OptionUse *use) {
    pipeline_parse(use->cx, &use->invocation->request.steps, use->value, use->location);
    use->invocation->has_pipeline = true;
}

static void take_script(const OptionUse *use) {
    Invocation *invocation = use->invocation;
    VECTOR_PUSH(use->cx, &invocation->scripts,
                (ScriptUse){use->value, invocation->request.steps.count});
}

static void take_build_options(const OptionUse *use) {
    options_take_string(use->cx, &use->invocation->request.options, use->value, use->location);
}

static void take_kept_macro(const OptionUse *use) {
    static const char letters[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    if (use->value[strspn(use->value, letters)])
        context_fail(use->cx, use->location, "--keep takes the name of one macro, not '%s'",
                     use->value);
    VECTOR_PUSH(use->cx, &use->invocation->request.options.kept_macros, use->value);
}

static void take_device_macro(const OptionUse *use) {
    const size_t length = strcspn(use->value, "=");
    const char *value = use->value[length] ? use->value + length + 1 : NULL;
    if (!length || isdigit((unsigned char)*use->value) || strpbrk(use->value, "\r\n"))
        context_fail(use->cx, use->location, "--device-macro takes NAME or NAME=VALUE, not '%s'",
                     use->value);
    VECTOR_PUSH(use->cx, &use->invocation->request.options.device_macros,
                (DeviceMacro){string_copy(use->cx, use->value, length), value});
}

static void take_disabled(const OptionUse *use) {
    VECTOR_PUSH(use->cx, &use->invocation->disabled, use->value);
}

#define FLAG(member) set_flag, offsetof(Invocation, member)
#define TEXT(member) set_text, offsetof(Invocation, member)
#define COUNT(member) set_count, offsetof(Invocation, member)
#define SECONDS(member) set_seconds, offsetof(Invocation, member)
#define CALL(function) function, 0

static const Option options[] = {
    {"--options", "STRING", SCOPES_PARSING, CALL(take_build_options),
     "build options, as the host's one string"},
    {"--keep", "NAME", SCOPES_PARSING, CALL(take_kept_macro),
     "let nothing depend on this macro's value"},
    {"-O0", NULL, SCOPES_WITH_PIPELINE | SCOPE_RUN, CALL(take_preset), "run no pass"},
    {"-O1", NULL, SCOPES_WITH_PIPELINE | SCOPE_RUN, CALL(take_preset),
     "run fold, unroll, minmax and pad (the default)"},
    {"-O2", NULL, SCOPES_WITH_PIPELINE | SCOPE_RUN, CALL(take_preset),
     "run every pass expected to pay on the target"},
    {"-p", "PIPELINE", SCOPES_WITH_PIPELINE | SCOPE_RUN, CALL(take_pipeline),
     "run these passes instead of a preset"},
    {"--script", "FILE", (SCOPES_WITH_PIPELINE | SCOPE_RUN) & ~SCOPE_SCRIPT, CALL(take_script),
     "read passes and options from a file"},
    {"--target", "NAME", SCOPES_ANALYSING | SCOPE_RUN, CALL(take_target),
     "the kind of device; see 'clopt targets'"},
    {"--assume", "FACT", SCOPES_ANALYSING | SCOPE_RUN, CALL(take_assumption),
     "noalias, ulp, no-other-macros and others"},
    {"--relaunch", NULL, SCOPES_REWRITING | SCOPE_RUN, CALL(take_relaunch),
     "allow another launch, in a new kernel NAME_opt"},
    {"--relaunch=divide", NULL, SCOPES_REWRITING | SCOPE_RUN, CALL(take_relaunch),
     "likewise, with only rules that divide the sizes"},
    {"--relaunch=replace", NULL, SCOPES_REWRITING | SCOPE_RUN, CALL(take_relaunch),
     "allow such a rule, in the kernel itself"},
    {"--launch", "FILE", SCOPE_REWRITE | SCOPE_LINT, TEXT(launch),
     "take options and hints from a launch file"},
    {"--sizes", "SIZES", SCOPE_REWRITE | SCOPE_SCRIPT | SCOPE_LIBRARY, CALL(take_sizes),
     "hint at a kernel's launch, as in blur:1920x1080:16x8"},
    {"--pretty", NULL, SCOPES_WITH_PIPELINE, FLAG(request.pretty),
     "pretty-print all code, not only what changed"},
    {"--bundle", NULL, SCOPES_WITH_PIPELINE, FLAG(request.bundle), "inline the includes"},
    {"-E", NULL, SCOPE_REWRITE, FLAG(preprocess_only), "preprocess only"},
    {"-o", "FILE", SCOPE_REWRITE | SCOPE_TUNE | SCOPE_LAUNCH | SCOPE_CAPTURE, TEXT(output),
     "write the result here; a capture or plan is a folder"},
    {"--out-dir", "DIR", SCOPE_REWRITE, TEXT(output_folder), "write each result into a folder"},
    {"-i", NULL, SCOPE_REWRITE, FLAG(in_place), "rewrite the files in place"},
    {"--keep-going", NULL, SCOPE_REWRITE, FLAG(keep_going),
     "write the files that succeed, though others fail"},
    {"--diff", NULL, SCOPE_REWRITE, FLAG(diff), "give a unified diff instead of the source"},
    {"--exit-code", NULL, SCOPE_REWRITE | SCOPE_LINT, FLAG(exit_code),
     "exit with 3 if there is a change, or advice"},
    {"-MD", NULL, SCOPE_REWRITE, FLAG(depfile), "write a depfile beside each output, as OUTPUT.d"},
    {"-MF", "FILE", SCOPE_REWRITE, TEXT(depfile_path), "write the depfile here"},
    {"-MP", NULL, SCOPE_REWRITE, FLAG(phony_rules),
     "add a phony rule for each header to the depfile"},
    {"--emit-launch", "FILE", SCOPE_REWRITE | SCOPE_TUNE, TEXT(emit_launch),
     "write the launch file for the output"},
    {"--emit-header", "FILE", SCOPE_REWRITE | SCOPE_TUNE, TEXT(emit_header),
     "write C functions that give the new launch"},
    {"--explain", NULL, SCOPES_REMARKING, FLAG(explain),
     "say what was applied or declined, and why"},
    {"--report", "FILE", SCOPES_REMARKING, TEXT(report), "write the remarks as JSON"},
    {"--html", "FILE", SCOPES_REMARKING & ~SCOPE_LINT, TEXT(html), "write a side-by-side page"},
    {"--print-pipeline", NULL, SCOPE_REWRITE, FLAG(print_pipeline),
     "print the steps that would run, and stop"},
    {"--print-after-each", NULL, SCOPE_REWRITE, FLAG(request.keep_stages),
     "show one diff for each step on standard error"},
    {"--device", "SPEC", SCOPES_REMARKING | SCOPE_LIBRARY, TEXT(device),
     "cpu, gpu, an index or part of a name"},
    {"--device-macro", "NAME[=VALUE]", SCOPES_ANALYSING, CALL(take_device_macro),
     "what the device defines; NAME alone if it does not"},
    {"--timeout", "SECONDS", SCOPES_RUNNING, SECONDS(timeout),
     "give up on a launch after this long (60)"},
    {"--runs", "N", SCOPE_BENCH | SCOPE_TUNE, COUNT(runs), "time each kernel this often"},
    {"--json", NULL, SCOPES_RUNNING, FLAG(json), "print the results as JSON"},
    {"--budget", "SECONDS", SCOPE_TUNE, SECONDS(budget), "how long to search"},
    {"--jobs", "N", SCOPE_TUNE, COUNT(jobs), "build this many candidates at once"},
    {"--emit-script", "FILE", SCOPE_TUNE, TEXT(emit_script), "write the winning pipeline"},
    {"--plan", "PLAN", SCOPE_RUN, TEXT(plan), "run the rewrites of this plan, from 'tune DIR'"},
    {"--check", NULL, SCOPE_RUN, FLAG(check), "compare a sample of launches with the original"},
    {"--eager", NULL, SCOPE_RUN, FLAG(eager), "rewrite every kernel, and keep it even if slower"},
    {"--json", "FILE", SCOPES_INTERCEPTING, TEXT(json_file),
     "write each kernel's launches and time"},
    {"--data-limit", "MIB", SCOPE_CAPTURE, COUNT(data_limit), "save at most this much data (2048)"},
    {"--kernel", "NAME", SCOPE_LAUNCH, TEXT(kernel), "the kernel to write a launch file for"},
    {"--disable", "NAME,...", SCOPE_LINT, CALL(take_disabled), "turn these kinds of advice off"},
    {"--color", "WHEN", SCOPES_OF_COMMANDS, CALL(take_color),
     "auto (the default), always or never"},
    {"-q", NULL, SCOPES_OF_COMMANDS, FLAG(quiet), "print no summary"},
    {"-h", NULL, SCOPES_OF_COMMANDS, FLAG(help), "the same as --help"},
    {"--help", NULL, SCOPES_OF_COMMANDS, FLAG(help), "show an overview, or a command's options"},
    {"--help-all", NULL, SCOPES_OF_COMMANDS, FLAG(help_all), "show every option"},
    {"--version", NULL, SCOPES_OF_COMMANDS, FLAG(version), "show the version"},
};

const Option *option_at(size_t index) {
    return index < LENGTH_OF(options) ? &options[index] : NULL;
}
