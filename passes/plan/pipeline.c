// Reads and writes pipelines: PASS[:key=value]...[@KERNEL][@LINE], separated by commas.
#include "passes/plan/pipeline.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct Reader {
    Context *cx;
    const char *text, *at;
    Location location; // of text[0], or 0
} Reader;

static Location here(const Reader *reader) {
    return reader->location ? reader->location + (Location)(reader->at - reader->text) : 0;
}

static void skip_blanks(Reader *reader) {
    while (isspace((unsigned char)*reader->at) || string_starts_with(reader->at, "\xC2\xA0"))
        reader->at += *reader->at == '\xC2' ? 2 : 1;
}

static bool take(Reader *reader, char separator) {
    skip_blanks(reader);
    if (*reader->at != separator)
        return false;
    reader->at++;
    skip_blanks(reader);
    return true;
}

static const char *take_word(Reader *reader, const char *expected) {
    const char *start = reader->at;
    while (*reader->at && !strchr(",:=@", *reader->at) && !isspace((unsigned char)*reader->at) &&
           !string_starts_with(reader->at, "\xC2\xA0"))
        reader->at++;
    if (reader->at == start)
        context_fail(reader->cx, here(reader), "expected %s in the pipeline '%s'", expected,
                     reader->text);
    return string_copy(reader->cx, start, (size_t)(reader->at - start));
}

static bool parse_integer(const char *text, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

static _Noreturn void fail_unknown_key(Context *cx, Location location, const Pass *pass,
                                       const char *key) {
    Strings names = {0};
    for (size_t i = 0; i < PASS_MAX_KEYS && pass->keys[i].name; i++)
        VECTOR_PUSH(cx, &names, pass->keys[i].name);
    if (!names.count)
        context_fail(cx, location, "unknown key '%s': %s has no keys", key, pass->name);
    context_fail(cx, location, "unknown key '%s'%s; the keys of %s are: %s", key,
                 string_suggestion(cx, key, &names), pass->name, string_join(cx, &names, ", "));
}

static void check_value(Context *cx, Location location, const PassKey *key, const char *text) {
    if (key->kind != KEY_INTEGER && key->kind != KEY_POWER_OF_TWO)
        return;
    int64_t value;
    if (!parse_integer(text, &value) || value < key->least || value > key->most ||
        (key->kind == KEY_POWER_OF_TWO && (value & (value - 1))))
        context_fail(cx, location, "%s must be %s from %" PRId64 " to %" PRId64 ", not '%s'",
                     key->name, key->kind == KEY_INTEGER ? "a whole number" : "a power of two",
                     key->least, key->most, text);
}

static void parse_argument(Reader *reader, Step *step) {
    Context *cx = reader->cx;
    const Location location = here(reader);
    const char *name = take_word(reader, "a key after ':'");
    if (!step->pass)
        context_fail(cx, location, "a preset takes no keys");
    const PassKey *key = pass_key(step->pass, name);
    if (!key)
        fail_unknown_key(cx, location, step->pass, name);
    if (step_text(step, name))
        context_fail(cx, location, "the key '%s' is given twice", name);
    if (!take(reader, '='))
        context_fail(cx, here(reader), "expected '=' and a value after the key '%s'", name);
    const Location value_location = here(reader);
    const char *value = take_word(reader, "a value after '='");
    check_value(cx, value_location, key, value);
    VECTOR_PUSH(cx, &step->arguments, (StepArgument){name, value});
}

static void parse_scope(Reader *reader, Step *step) {
    const Location location = here(reader);
    const char *word = take_word(reader, "a function or a line after '@'");
    const bool is_line = isdigit((unsigned char)word[0]);
    int64_t line = 0;
    if (is_line && (!parse_integer(word, &line) || line < 1 || line > INT32_MAX))
        context_fail(reader->cx, location, "'%s' is not a line number", word);
    if (is_line ? step->line != 0 : step->function != NULL)
        context_fail(reader->cx, location, "a step takes one function and one line at most");
    if (is_line)
        step->line = (uint32_t)line;
    else
        step->function = word;
}

static Step parse_name(Reader *reader) {
    Context *cx = reader->cx;
    Step step = {.location = here(reader)};
    const char *name = take_word(reader, "a pass");
    const char *level = name + (name[0] == '-');
    if (level[0] == 'O' && level[1] >= '0' && level[1] <= '2' && !level[2]) {
        step.preset = level;
        return step;
    }
    step.pass = pass_find(name);
    if (step.pass)
        return step;
    if (take(reader, '='))
        context_fail(cx, step.location,
                     "'%s' is no pass; keys are joined with ':', as in coarsen:x=2:y=2", name);
    Strings names = {0};
    for (size_t i = 0; pass_at(i); i++)
        VECTOR_PUSH(cx, &names, pass_at(i)->name);
    context_fail(cx, step.location, "unknown pass '%s'%s; the passes are: %s", name,
                 string_suggestion(cx, name, &names), string_join(cx, &names, ", "));
}

void pipeline_parse(Context *cx, Steps *steps, const char *text, Location location) {
    Reader reader = {cx, text, text, location};
    for (skip_blanks(&reader); *reader.at;) {
        Step step = parse_name(&reader);
        for (;;) {
            if (take(&reader, ':'))
                parse_argument(&reader, &step);
            else if (take(&reader, '@'))
                parse_scope(&reader, &step);
            else
                break;
        }
        VECTOR_PUSH(cx, steps, step);
        if (!take(&reader, ',') && *reader.at)
            context_fail(cx, here(&reader), "expected ',' before '%s' in the pipeline", reader.at);
    }
}

const char *pipeline_spell(Context *cx, const Steps *steps, const char *separator) {
    Strings spelled = {0};
    FOR_EACH (step, steps)
        VECTOR_PUSH(cx, &spelled, step_spell(cx, step));
    return string_join(cx, &spelled, separator);
}
