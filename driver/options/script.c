// Reads and writes scripts. A line holds steps as -p takes them or, if it starts with a dash,
// options as the command line takes them. A `#` starts a comment.
#include "driver/options/script.h"

#include <string.h>

#include "backend/words.h"
#include "driver/options/sizes.h"

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

// Each becomes as many blanks as it had bytes, in UTF-8 or in Latin-1, so that columns stay right.
static void blank_no_break_spaces(char *line) {
    for (char *at = line; *at; at++) {
        if (string_starts_with(at, "\xC2\xA0"))
            at[0] = at[1] = ' ';
        else if (*at == '\xA0' && (at == line || !(at[-1] & 0x80)))
            *at = ' ';
    }
}

// Among options, a `#` that is quoted or inside a word, as in -DCAT(a,b)=a##b, is a letter.
static size_t length_of_options(const char *line) {
    size_t i = 0;
    for (char quote = 0; line[i]; i++) {
        if (line[i] == '\\' && line[i + 1] && quote != '\'')
            i++;
        else if (line[i] == quote)
            quote = 0;
        else if (!quote && strchr("\"'", line[i]) && strchr(line + i + 1, line[i]))
            quote = line[i];
        else if (!quote && line[i] == '#' && is_blank(line[i - 1]))
            break;
    }
    return i;
}

static void take_option_line(Context *cx, Invocation *invocation, const char *line, Location at) {
    Strings words = options_split(cx, line);
    Location *locations = NEW_ARRAY(cx, Location, words.count);
    const char *cursor = line;
    for (size_t i = 0; i < words.count; i++) {
        // A word that lost quotes is not found, and is placed at the end of the one before it.
        const char *found = strstr(cursor, words.items[i]);
        locations[i] = at + (Location)((found ? found : cursor) - line);
        cursor = found ? found + strlen(words.items[i]) : cursor;
    }
    invocation_parse(cx, invocation, &words, locations, SCOPE_SCRIPT);
    // In a script a preset is a step like any other.
    if (invocation->preset)
        pipeline_parse(cx, &invocation->request.steps, invocation->preset, 0);
    invocation->preset = NULL;
}

static void take_line(Context *cx, Invocation *invocation, char *line, Location at) {
    blank_no_break_spaces(line);
    for (; is_blank(*line); line++)
        at++;
    bool is_preset_in_steps = string_starts_with(line, "-O") && strcspn(line, ",@") == 3;
    if (*line == '-' && !is_preset_in_steps) {
        line[length_of_options(line)] = '\0';
        take_option_line(cx, invocation, line, at);
        return;
    }
    size_t length = strcspn(line, "#");
    while (length && (is_blank(line[length - 1]) || line[length - 1] == ','))
        length--;
    line[length] = '\0';
    if (length)
        pipeline_parse(cx, &invocation->request.steps, line, at);
}

void script_parse(Context *cx, Invocation *invocation, const Source *script) {
    for (size_t at = script->start; at < script->length;) {
        const char *begin = script->bytes + at;
        size_t length = strcspn(begin, "\r\n");
        Location location = script->base + (Location)at;
        if (at + length < script->length && !begin[length])
            context_fail(cx, location + (Location)length, "a script cannot hold a NUL byte");
        take_line(cx, invocation, string_copy(cx, begin, length), location);
        at += length + 1;
    }
}

const char *script_spell_device_macros(Context *cx, const DeviceMacros *macros) {
    Text text = {0};
    FOR_EACH (macro, macros) {
        const char *word =
            macro->value ? string_format(cx, "%s=%s", macro->name, macro->value) : macro->name;
        text_printf(cx, &text, "--device-macro %s\n", words_spell(cx, &(Strings){&word, 1, 1}));
    }
    return text_string(&text);
}

const char *script_spell(Context *cx, const RewriteRequest *request) {
    const Settings *settings = &request->settings;
    Text text = {0};
    text_printf(cx, &text, "--target %s\n", settings->target->name);
    if (request->options.words.count)
        text_printf(cx, &text, "%s\n", words_spell(cx, &request->options.words));
    FOR_EACH (name, &request->options.kept_macros)
        text_printf(cx, &text, "--keep %s\n", *name);
    text_put(cx, &text, script_spell_device_macros(cx, &request->options.device_macros));
    FOR_EACH (hint, &settings->hints)
        text_printf(cx, &text, "--sizes %s\n", sizes_spell(cx, hint));
    const struct {
        bool is_set;
        const char *line;
    } flags[] = {
        {settings->assume_noalias, "--assume noalias\n"},
        {settings->assume_ulp, "--assume ulp\n"},
        {settings->assume_regroup, "--assume regroup\n"},
        {settings->assume_aligned, "--assume aligned\n"},
        {settings->assume_no_offset, "--assume no-offset\n"},
        {settings->assume_no_pocl, "--assume no-pocl\n"},
        {request->options.no_other_macros, "--assume no-other-macros\n"},
        {request->options.same_headers, "--assume same-headers\n"},
        {settings->relaunch == RELAUNCH_ADD, "--relaunch\n"},
        {settings->relaunch == RELAUNCH_DIVIDE, "--relaunch=divide\n"},
        {settings->relaunch == RELAUNCH_REPLACE, "--relaunch=replace\n"},
        {request->pretty, "--pretty\n"},
        {request->bundle, "--bundle\n"},
    };
    for (size_t i = 0; i < LENGTH_OF(flags); i++)
        text_put(cx, &text, flags[i].is_set ? flags[i].line : "");
    text_printf(cx, &text, "%s\n",
                request->steps.count ? pipeline_spell(cx, &request->steps, "\n") : "O0");
    return text.bytes;
}
