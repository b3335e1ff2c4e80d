// Knows just enough of C++ to tell a raw string from a comment, a plain string and a character.
#include "frontend/support/raw_string.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DELIMITER = 16 }; // as in C++

#define SEAM "/*clopt seam "

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

// Past the blank or comment at `at`; `at` if none stands there.
static const char *past_blank(const char *at) {
    if (string_starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (!string_starts_with(at, "//"))
        return at + (isspace((unsigned char)*at) != 0);
    for (; *at && *at != '\n' && *at != '\r'; at++)
        if (*at == '\\' && (at[1] == '\n' || at[1] == '\r'))
            at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    return at;
}

// One that is not closed ends with its line.
static const char *past_quoted(const char *at) {
    const char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        at += *at == '\\' && at[1];
    return at + (*at == quote);
}

// A number may hold a ' between its digits.
static const char *past_word(const char *at) {
    const bool is_number = isdigit((unsigned char)*at);
    while (is_word_byte(*at) || (is_number && *at == '\'' && is_word_byte(at[1])))
        at++;
    return at;
}

// The `(` of the raw literal that starts at `word`, or NULL.
static const char *find_opening(const char *word) {
    const char *quote = word + (string_starts_with(word, "u8") ? 2 : 0) + 1;
    if (quote[-1] != 'R' || *quote != '"')
        return NULL;
    const size_t length = strcspn(quote + 1, "()\\ \t\r\n");
    return length <= MAX_DELIMITER && quote[1 + length] == '(' ? quote + 1 + length : NULL;
}

// Returns its end.
static const char *add_literal(Context *cx, const Source *file, const char *word, bool continues,
                               RawStrings *strings) {
    const char *opening = find_opening(word), *delimiter = strchr(word, '"') + 1;
    const char *closing = string_format(cx, ")%.*s\"", (int)(opening - delimiter), delimiter);
    const char *end = strstr(opening, closing);
    if (!end)
        context_fail(cx, file->base + (Location)(word - file->bytes),
                     "this raw string has no closing %s", closing);
    if (!continues || strcmp(VECTOR_LAST(strings).closing, closing) != 0)
        VECTOR_PUSH(cx, strings, (RawString){.closing = closing});
    VECTOR_PUSH(cx, &VECTOR_LAST(strings).parts,
                (RawContent){(uint32_t)(opening + 1 - file->bytes), (uint32_t)(end - file->bytes)});
    return end + strlen(closing);
}

RawStrings raw_strings_find(Context *cx, const Source *file) {
    RawStrings strings = {0};
    bool follows_literal = false, is_first = true;
    for (const char *at = strstr(file->bytes, "R\"") ? file->bytes + file->start : ""; *at;) {
        if (past_blank(at) > at) {
            at = past_blank(at);
            continue;
        }
        const bool is_raw = find_opening(at);
        if (is_raw)
            at = add_literal(cx, file, at, follows_literal, &strings);
        else if (*at == '"' || *at == '\'')
            at = past_quoted(at);
        else
            at = is_word_byte(*at) ? past_word(at) : at + 1;
        if (is_raw && is_first)
            strings.items[0].opens_file = true;
        follows_literal = is_raw;
        is_first = false;
    }
    return strings;
}

// Elsewhere a comment could split a token, and the two literals are simply joined.
static bool meet_at_line_end(const Source *file, const RawContent *before,
                             const RawContent *after) {
    uint32_t end = before->end;
    while (end > before->begin && (file->bytes[end - 1] == ' ' || file->bytes[end - 1] == '\t'))
        end--;
    const char first = file->bytes[after->begin];
    return file->bytes[end - 1] == '\n' || first == '\n' || first == '\r';
}

Source *raw_string_source(Context *cx, const Source *file, const RawString *string) {
    Text text = {0};
    SourcePieces pieces = {0};
    for (size_t i = 0; i < string->parts.count; i++) {
        const RawContent *part = &string->parts.items[i];
        if (i > 0 && meet_at_line_end(file, part - 1, part)) {
            VECTOR_PUSH(cx, &pieces, (SourcePiece){(uint32_t)text.length, 0});
            text_printf(cx, &text, SEAM "%zu*/", i);
        }
        VECTOR_PUSH(cx, &pieces, (SourcePiece){(uint32_t)text.length, file->base + part->begin});
        text_append(cx, &text, file->bytes + part->begin, part->end - part->begin);
    }
    Source *source = source_add(cx, file->path, text_string(&text), text.length);
    source->pieces = pieces;
    return source;
}

static bool holds_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++) {
        const char *start = at - text >= 2 && string_starts_with(at - 2, "__") ? at - 2 : at;
        if ((start == text || !is_word_byte(start[-1])) && !is_word_byte(at[strlen(word)]))
            return true;
    }
    return false;
}

bool raw_string_may_hold_kernel(const Source *code) {
    return holds_word(code->bytes, "kernel") && holds_word(code->bytes, "void") &&
           strchr(code->bytes, '{');
}

void raw_string_append(Context *cx, const Source *file, const RawString *string, const char *text,
                       Text *out) {
    for (const char *seam; (seam = strstr(text, SEAM));) {
        char *end;
        const size_t index = strtoul(seam + strlen(SEAM), &end, 10);
        const bool is_ours =
            index > 0 && index < string->parts.count && string_starts_with(end, "*/");
        text_append(cx, out, text, (size_t)((is_ours ? seam : end) - text));
        text = is_ours ? end + 2 : end;
        if (is_ours) {
            const RawContent *after = &string->parts.items[index];
            text_append(cx, out, file->bytes + after[-1].end, after->begin - after[-1].end);
        }
    }
    text_put(cx, out, text);
}
