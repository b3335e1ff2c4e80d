// Matches words against the table of options, and lays the sources of options over one another: a
// launch file's, then the scripts', then the command line's.
#include "driver/options/invocation.h"

#include <string.h>

#include "driver/options/option_table.h"
#include "driver/options/script.h"

typedef struct WordReader {
    Context *cx;
    Invocation *invocation;
    const Strings *words;
    const Location *locations;
    OptionScope scope;
    size_t next;
} WordReader;

static Location next_location(const WordReader *reader) {
    return reader->locations ? reader->locations[reader->next] : 0;
}

// Of two options of one name, it takes the one that is in scope.
static const Option *find_option(const char *word, OptionScope scope) {
    const Option *found = NULL;
    for (size_t i = 0; option_at(i); i++) {
        if (strcmp(option_at(i)->name, word) == 0 && (!found || option_at(i)->scopes & scope))
            found = option_at(i);
    }
    return found;
}

// Finds the option of "--name=VALUE" or "-oVALUE", and where its value starts.
static const Option *find_joined_option(const char *word, size_t *value_offset) {
    for (size_t i = 0; option_at(i); i++) {
        const Option *option = option_at(i);
        size_t length = strlen(option->name);
        bool is_long = option->name[1] == '-';
        if (option->placeholder && string_starts_with(word, option->name) &&
            (!is_long || word[length] == '=')) {
            *value_offset = length + is_long;
            return option;
        }
    }
    return NULL;
}

// What other programs call an option that has only a short name here.
static const char *suggest_short_name(Context *cx, const char *name) {
    static const char *const names[][2] = {
        {"--output", "-o"},   {"--in-place", "-i"}, {"--quiet", "-q"},   {"--passes", "-p"},
        {"--pipeline", "-p"}, {"--define", "-D"},   {"-std", "-cl-std"},
    };
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (strcmp(name, names[i][0]) == 0)
            return string_format(cx, " (did you mean '%s'?)", names[i][1]);
    return "";
}

static _Noreturn void fail_unknown(const WordReader *reader, const char *word) {
    Context *cx = reader->cx;
    Strings names = {0};
    for (size_t i = 0; option_at(i); i++) {
        if (option_at(i)->scopes & reader->scope)
            VECTOR_PUSH(cx, &names, option_at(i)->name);
    }
    const char *name = string_copy(cx, word, strcspn(word, "="));
    const char *hint = suggest_short_name(cx, name);
    if (!*hint)
        hint = string_suggestion(cx, word, &names);
    if (!*hint)
        hint = string_suggestion(cx, name, &names);
    if (string_starts_with(word, "-O"))
        hint = "; the presets are -O0, -O1 and -O2";
    context_fail(cx, next_location(reader), "unknown option '%s'%s", word, hint);
}

static void check_scope(const WordReader *reader, const Option *option) {
    if (option->scopes & reader->scope)
        return;
    const char *where = reader->scope == SCOPE_SCRIPT    ? "in a script"
                        : reader->scope == SCOPE_LIBRARY ? "through the library"
                                                         : "with this command";
    const bool wants_scope = (reader->scope & (SCOPE_REWRITE | SCOPE_SCRIPT | SCOPE_LIBRARY)) &&
                             strcmp(option->name, "--kernel") == 0;
    context_fail(reader->cx, next_location(reader), "%s cannot be used %s%s", option->name, where,
                 wants_scope ? "; a step takes a kernel's name, as in -p O2@NAME" : "");
}

// `value_offset` is 0 unless the value is part of the option's own word.
static void take_option(WordReader *reader, const Option *option, size_t value_offset) {
    check_scope(reader, option);
    OptionUse use = {reader->cx, reader->invocation, option, "", next_location(reader)};
    if (value_offset) {
        use.value = reader->words->items[reader->next] + value_offset;
        use.location += use.location ? (Location)value_offset : 0;
    } else if (option->placeholder && reader->next + 1 < reader->words->count &&
               !string_starts_with(reader->words->items[reader->next + 1], "--")) {
        use.value = reader->words->items[++reader->next];
        use.location = next_location(reader);
    } else if (option->placeholder) {
        use.value = NULL;
    }
    // A host's option string may well be empty.
    if (!use.value ||
        (option->placeholder && !*use.value && strcmp(option->name, "--options") != 0))
        context_fail(reader->cx, use.location, "%s needs a value: %s %s", option->name,
                     option->name, option->placeholder);
    option->take(&use);
    reader->next++;
}

static void take_next_option(WordReader *reader) {
    Context *cx = reader->cx;
    const char *const *words = reader->words->items + reader->next;
    const Option *option = find_option(words[0], reader->scope);
    if (option) {
        take_option(reader, option, 0);
        return;
    }
    size_t taken = options_take(cx, &reader->invocation->request.options, words,
                                reader->words->count - reader->next, next_location(reader));
    reader->next += taken;
    if (taken)
        return;
    size_t value_offset = 0;
    option = find_joined_option(words[0], &value_offset);
    // "-out-dir" is a slip, not -o with the value "ut-dir".
    if (!option || find_option(string_format(cx, "-%.*s", (int)strcspn(words[0], "="), words[0]),
                               reader->scope))
        fail_unknown(reader, words[0]);
    take_option(reader, option, value_offset);
}

void invocation_parse(Context *cx, Invocation *invocation, const Strings *words,
                      const Location *locations, OptionScope scope) {
    WordReader reader = {cx, invocation, words, locations, scope, 0};
    bool only_operands = false;
    while (reader.next < words->count) {
        const char *word = words->items[reader.next];
        if (!only_operands && strcmp(word, "--") == 0) {
            only_operands = true;
            reader.next++;
        } else if (!only_operands && word[0] == '-' && word[1]) {
            take_next_option(&reader);
        } else if (scope & (SCOPE_SCRIPT | SCOPE_LIBRARY)) {
            context_fail(cx, next_location(&reader), "expected an option, not '%s'", word);
        } else {
            VECTOR_PUSH(cx, &invocation->operands, word);
            reader.next++;
        }
    }
}

// Leaves out the macros that `overriding` settles, since a compiler warns of a redefinition.
static void copy_options(Context *cx, BuildOptions *to, const BuildOptions *from,
                         const BuildOptions *overriding) {
    for (size_t i = 0; i < from->words.count;) {
        BuildOptions one = {0};
        size_t count = options_take(cx, &one, from->words.items + i, from->words.count - i, 0);
        if (!one.macros.count || !options_find_macro(overriding, one.macros.items[0].text))
            options_take(cx, to, from->words.items + i, count, 0);
        i += count;
    }
    FOR_EACH (name, &from->kept_macros)
        VECTOR_PUSH(cx, &to->kept_macros, *name);
    FOR_EACH (known, &from->device_macros)
        VECTOR_PUSH(cx, &to->device_macros, *known);
    to->no_other_macros |= from->no_other_macros;
    to->same_headers |= from->same_headers;
}

static BuildOptions overlay_options(Context *cx, const BuildOptions *under,
                                    const BuildOptions *over) {
    BuildOptions merged = {0};
    copy_options(cx, &merged, under, over);
    copy_options(cx, &merged, over, &(BuildOptions){0});
    return merged;
}

static void read_scripts(Context *cx, Invocation *invocation) {
    RewriteRequest *request = &invocation->request;
    Invocation scripted = {0};
    size_t given = 0;
    FOR_EACH (script, &invocation->scripts) {
        for (; given < script->step_index; given++)
            VECTOR_PUSH(cx, &scripted.request.steps, request->steps.items[given]);
        script_parse(cx, &scripted, source_read(cx, script->path));
    }
    for (; given < request->steps.count; given++)
        VECTOR_PUSH(cx, &scripted.request.steps, request->steps.items[given]);

    request->steps = scripted.request.steps;
    request->options = overlay_options(cx, &scripted.request.options, &request->options);
    request->pretty |= scripted.request.pretty;
    request->bundle |= scripted.request.bundle;
    Settings *settings = &request->settings;
    settings->assume_noalias |= scripted.request.settings.assume_noalias;
    settings->assume_aligned |= scripted.request.settings.assume_aligned;
    settings->assume_no_offset |= scripted.request.settings.assume_no_offset;
    settings->assume_ulp |= scripted.request.settings.assume_ulp;
    settings->assume_no_pocl |= scripted.request.settings.assume_no_pocl;
    settings->assume_regroup |= scripted.request.settings.assume_regroup;
    FOR_EACH (hint, &scripted.request.settings.hints)
        VECTOR_PUSH(cx, &settings->hints, *hint);
    if (settings->relaunch == RELAUNCH_NEVER)
        settings->relaunch = scripted.request.settings.relaunch;
    if (!settings->target)
        settings->target = scripted.request.settings.target;
    invocation->has_target |= scripted.has_target;
    invocation->has_pipeline |= invocation->scripts.count > 0;
}

void invocation_finish(Context *cx, Invocation *invocation) {
    RewriteRequest *request = &invocation->request;
    read_scripts(cx, invocation);
    // The build system that reads a depfile runs clopt again.
    request->options.same_headers |= invocation->depfile || invocation->depfile_path;
    if (!request->settings.target)
        request->settings.target = target_at(0);
    if (request->steps.count && invocation->preset)
        context_report(cx, SEVERITY_WARNING, 0,
                       "-%s is ignored beside a pipeline; to run both, make %s one of its steps",
                       invocation->preset, invocation->preset);
    if (request->steps.count)
        return;
    if (invocation->preset || !invocation->scripts.count)
        pipeline_parse(cx, &request->steps, invocation->preset ? invocation->preset : "O1", 0);
    else
        context_report(cx, SEVERITY_WARNING, 0,
                       "%s names no pass, so none runs; the line O1 gives the default ones",
                       invocation->scripts.items[0].path);
}

void invocation_take_device(Context *cx, Invocation *invocation, Probe probe) {
    RewriteRequest *request = &invocation->request;
    Probe *kept = NEW(cx, Probe);
    *kept = probe;
    request->probe = kept;
    probe_fit(cx, &probe.device.info, invocation->has_target, &request->settings);
}

RewriteRequest invocation_request(Context *cx, const Invocation *invocation,
                                  const BuildOptions *launch_options) {
    RewriteRequest request = invocation->request;
    request.options = overlay_options(cx, launch_options, &request.options);
    return request;
}
