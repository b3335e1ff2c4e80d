// Writes and reads the note above a function. Its lines may have been wrapped anew.
#include "passes/framework/note.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/tree/symbol.h"

static const char REWRITTEN[] = "Rewritten by clopt: ";
static const char MADE[] = "Made by clopt from ";
static const char CHECKSUM[] = " (checksum ";
static const char LAUNCH[] = "Launch ";

const char *note_spell(Context *cx, const Note *note) {
    Strings sentences = {0};
    if (note->original)
        VECTOR_PUSH(
            cx, &sentences,
            string_format(cx, "%s%s%s%08x).", MADE, note->original, CHECKSUM, note->checksum));
    else
        VECTOR_PUSH(cx, &sentences,
                    string_format(cx, "%s%s.", REWRITTEN, string_join(cx, &note->passes, ", ")));
    if (note->rule)
        VECTOR_PUSH(cx, &sentences,
                    string_format(cx, "L%s.", launch_rule_describe(cx, note->rule) + 1));
    return string_join(cx, &sentences, " ");
}

// ---- Finding the comment ----

// The text between a function and the token before it.
typedef struct Gap {
    const char *begin, *end;
} Gap;

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

// Where the text of the line's `//` comment starts, if the line holds nothing else; or NULL.
static const char *comment_of_line(const char *line) {
    line = skip_blanks(line);
    return string_starts_with(line, "//") ? skip_blanks(line + 2) : NULL;
}

static const char *next_line(const char *line, Gap gap) {
    line += strcspn(line, "\r\n");
    line += string_starts_with(line, "\r\n") ? 2 : 1;
    return line < gap.end ? line : gap.end;
}

static bool opens_note(const char *comment, const Node *function) {
    if (string_starts_with(comment, REWRITTEN) || string_starts_with(comment, MADE))
        return true;
    return string_starts_with(comment, LAUNCH) &&
           string_starts_with(comment + strlen(LAUNCH), function->name->text);
}

// Joins the lines of the note that starts at `*line`, and moves that past them. It ends with the
// first line that ends a sentence and is not followed by the rule.
static const char *take_lines(Context *cx, const char **line, Gap gap) {
    Text text = {0};
    for (const char *comment = comment_of_line(*line); comment && *line < gap.end;
         comment = comment_of_line(*line)) {
        if (text.length && text.bytes[text.length - 1] == '.' &&
            !string_starts_with(comment, "Launch"))
            break;
        size_t length = strcspn(comment, "\r\n");
        while (length && isspace((unsigned char)comment[length - 1]))
            length--;
        text_printf(cx, &text, "%s%.*s", text.length ? " " : "", (int)length, comment);
        *line = next_line(*line, gap);
    }
    return text_string(&text);
}

// ---- Reading it ----

static const char *read_passes(Context *cx, const char *at, Note *note) {
    for (bool has_more = true; has_more;) {
        const size_t length = strcspn(at, ",.");
        VECTOR_PUSH(cx, &note->passes, string_copy(cx, at, length));
        has_more = at[length] == ',';
        at = skip_blanks(at + length + (at[length] != '\0'));
    }
    return at;
}

static const char *read_original(Context *cx, const char *at, Note *note) {
    const size_t length = strcspn(at, " ");
    note->original = string_copy(cx, at, length);
    at += length;
    if (string_starts_with(at, CHECKSUM))
        note->checksum = (unsigned)strtoul(at + strlen(CHECKSUM), NULL, 16);
    at += strcspn(at, ".");
    return skip_blanks(at + (*at == '.'));
}

// Version 0.1.0 did not name the original, but added `_opt` and perhaps a number to its name.
static const char *guess_original(Context *cx, const Node *function) {
    const char *name = function->name->text;
    size_t length = strlen(name);
    while (isdigit((unsigned char)name[length - 1]))
        length--;
    if (length <= strlen("_opt") || !string_starts_with(name + length - strlen("_opt"), "_opt"))
        return NULL;
    const Name *stem = name_intern(cx, name, length - strlen("_opt"));
    return stem->is_written ? stem->text : NULL;
}

static const LaunchRule *read_rule(Context *cx, const char *sentence, const Node *function,
                                   const char *original) {
    LaunchRule *rule = NEW(cx, LaunchRule);
    const int length = (int)strlen(sentence) - 2;
    *rule = launch_rule_identity(original ? original : function->name->text);
    rule->variant = function->name->text;
    if (length < 0 || !launch_rule_read(cx, string_format(cx, "l%.*s", length, sentence + 1), rule))
        return NULL;
    const Nodes parameters = function_parameters(cx, function);
    FOR_EACH (growth, &rule->local_growth) {
        while (growth->index < parameters.count &&
               !name_is(parameters.items[growth->index]->name, growth->name))
            growth->index++;
        if (growth->index == parameters.count)
            return NULL;
    }
    return rule;
}

// False for an author's comment that only starts like a rule.
static bool parse(Context *cx, const char *text, const Node *function, Note *note) {
    const char *rest = text;
    if (string_starts_with(text, REWRITTEN))
        rest = read_passes(cx, text + strlen(REWRITTEN), note);
    else if (string_starts_with(text, MADE))
        rest = read_original(cx, text + strlen(MADE), note);
    else
        note->original = guess_original(cx, function);
    if (string_starts_with(rest, LAUNCH)) {
        note->rule = read_rule(cx, rest, function, note->original);
        note->is_garbled = !note->rule;
    }
    if (note->rule && note->rule->batched.count)
        note->original = note->rule->kernel;
    return rest != text || note->rule;
}

const Note *note_read(Context *cx, const Node *function) {
    const Source *source = cx->tokens->main;
    const uint32_t first = function->span.first;
    if (cx->tokens->tokens.items[first].flags & TOKEN_IN_HEADER)
        return NULL;
    uint32_t before = first - 1;
    while (before && (cx->tokens->tokens.items[before].flags & TOKEN_IN_HEADER))
        before--;
    const Location begin =
        before ? token_extent(cx->tokens, before).end : source->base + source->start;
    const Gap gap = {source->bytes + (begin - source->base),
                     source->bytes + (token_extent(cx->tokens, first).begin - source->base)};
    const Note *last = NULL;
    for (const char *line = gap.begin; line < gap.end;) {
        const char *start = line, *comment = comment_of_line(line);
        if (!comment || !opens_note(comment, function)) {
            line = next_line(line, gap);
            continue;
        }
        Note *note = NEW(cx, Note);
        if (parse(cx, take_lines(cx, &line, gap), function, note))
            last = note;
        note->extent = (Extent){source->base + (Location)(start - source->bytes),
                                source->base + (Location)(line - source->bytes)};
    }
    return last;
}
