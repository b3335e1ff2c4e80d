// Reads and writes scripts. A line holds steps as -p takes them or, if it starts with a dash,
// options as the command line takes them. A `#` starts a comment.
#include "driver/script.h"

#include <string.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

// A copy without the comment and trailing blanks. No-break spaces become as many blanks as they had
// bytes, so that columns stay right.
static char *clean_line(Context *cx, const char *bytes, size_t length) {
    char *line = string_copy(cx, bytes, length);
    bool has_options = false, has_begun = false;
    char quote = 0;
    size_t end = 0;
    for (size_t i = 0; i < length; i++) {
        bool follows_ascii = i == 0 || !(line[i - 1] & 0x80);
        if (string_starts_with(line + i, "\xC2\xA0"))
            line[i] = line[i + 1] = ' ';
        else if (line[i] == '\xA0' && follows_ascii)
            line[i] = ' ';
        if (is_blank(line[i]))
            continue;
        // Within an option's word, as in -D'CAT(a,b)=a##b', it is a letter.
        if (line[i] == '#' && !quote && (!has_options || is_blank(line[i - 1])))
            break;
        if (quote ? line[i] == quote : line[i] == '"' || line[i] == '\'')
            quote = quote ? '\0' : line[i];
        has_options |= !has_begun && line[i] == '-';
        has_begun = true;
        end = i + 1;
    }
    line[end] = '\0';
    return line;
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
    for (; is_blank(*line); line++)
        at++;
    if (!*line)
        return;
    bool starts_with_preset =
        string_starts_with(line, "-O") && line[2] && line[3] && (line[3] == ',' || line[3] == '@');
    if (*line == '-' && !starts_with_preset) {
        take_option_line(cx, invocation, line, at);
        return;
    }
    char *last = line + strlen(line) - 1;
    if (*last == ',')
        *last = '\0';
    pipeline_parse(cx, &invocation->request.steps, line, at);
}

void script_parse(Context *cx, Invocation *invocation, const Source *script) {
    for (size_t at = script->start; at < script->length;) {
        const char *begin = script->bytes + at;
        size_t length = strcspn(begin, "\r\n");
        Location location = script->base + (Location)at;
        if (at + length < script->length && !begin[length])
            context_fail(cx, location + (Location)length, "a script cannot hold a NUL byte");
        take_line(cx, invocation, clean_line(cx, begin, length), location);
        at += length + 1;
    }
}

const char *script_spell(Context *cx, const RewriteRequest *request) {
    const Settings *settings = &request->settings;
    Text text = {0};
    text_printf(cx, &text, "--target %s\n", settings->target->name);
    if (request->options.words.count)
        text_printf(cx, &text, "%s\n", options_to_string(cx, &request->options));
    FOR_EACH (name, &request->options.kept_macros)
        text_printf(cx, &text, "--keep %s\n", *name);
    const struct {
        bool is_set;
        const char *line;
    } flags[] = {
        {settings->assume_noalias, "--assume noalias\n"},
        {settings->assume_ulp, "--assume ulp\n"},
        {settings->relaunch == RELAUNCH_ADD, "--relaunch\n"},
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
