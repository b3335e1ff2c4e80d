// Cuts text into lexemes, and finds function definitions by their brackets.
#include "backend/diff/outline.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_part(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// The offset of the first `stop` or line end that no backslash escapes.
static size_t find_unescaped(const Text *text, size_t at, char stop) {
    for (; at < text->length && text->bytes[at] != stop && text->bytes[at] != '\n'; at++) {
        if (text->bytes[at] == '\\' && at + 1 < text->length)
            at += text->bytes[at + 1] == '\r' && text->bytes[at + 2] == '\n' ? 2 : 1;
    }
    return at;
}

static size_t block_comment_end(const Text *text, size_t at) {
    for (at += 2; at + 1 < text->length; at++) {
        if (text->bytes[at] == '*' && text->bytes[at + 1] == '/')
            return at + 2;
    }
    return text->length;
}

static size_t directive_end(const Text *text, size_t at) {
    at = find_unescaped(text, at, '/');
    while (text->bytes[at] == '/' && text->bytes[at + 1] != '/') {
        size_t next = text->bytes[at + 1] == '*' ? block_comment_end(text, at) : at + 1;
        at = find_unescaped(text, next, '/');
    }
    return at;
}

Lexeme outline_lexeme(const Text *text, size_t offset) {
    const char *bytes = text->bytes;
    char first = bytes[offset], second = bytes[offset + 1];
    if (first == '/' && second == '/')
        return (Lexeme){LEXEME_COMMENT, offset, find_unescaped(text, offset, '\n')};
    if (first == '/' && second == '*')
        return (Lexeme){LEXEME_COMMENT, offset, block_comment_end(text, offset)};
    if (first == '#')
        return (Lexeme){LEXEME_DIRECTIVE, offset, directive_end(text, offset)};
    if (first == '"' || first == '\'') {
        size_t end = find_unescaped(text, offset + 1, first);
        return (Lexeme){LEXEME_STRING, offset, end + (bytes[end] == first)};
    }
    size_t end = offset + 1;
    if (is_word_part(first)) {
        while (is_word_part(bytes[end]) || (is_digit(first) && bytes[end] == '.'))
            end++;
        return (Lexeme){is_digit(first) ? LEXEME_NUMBER : LEXEME_WORD, offset, end};
    }
    // Bytes outside ASCII stay together, so that no character is cut in two.
    while ((first & 0x80) && (bytes[end] & 0x80))
        end++;
    return (Lexeme){first > ' ' && first < 0x7f ? LEXEME_OTHER : LEXEME_BLANK, offset, end};
}

typedef struct Outliner {
    Context *cx;
    const Text *text;
    const char **functions;
    size_t line;
    int parentheses, braces;
    Lexeme previous;
    // Of the declaration at file scope that is being read:
    bool has_begun;
    size_t first_line;
    const char *name;
} Outliner;

static void note_name(Outliner *outliner) {
    const char *word = outliner->text->bytes + outliner->previous.begin;
    if (outliner->previous.kind == LEXEME_WORD && !string_starts_with(word, "__attribute"))
        outliner->name =
            string_copy(outliner->cx, word, outliner->previous.end - outliner->previous.begin);
}

static void end_declaration(Outliner *outliner, const char *function) {
    for (size_t line = outliner->first_line; function && line <= outliner->line; line++)
        outliner->functions[line] = function;
    outliner->has_begun = false;
    outliner->name = NULL;
    outliner->parentheses = outliner->braces = 0;
}

static void read_code(Outliner *outliner, Lexeme lexeme) {
    const char *at = outliner->text->bytes + lexeme.begin;
    if (!outliner->has_begun) {
        outliner->has_begun = true;
        outliner->first_line = outliner->line;
    }
    if (*at == '(' && outliner->parentheses++ == 0 && outliner->braces == 0)
        note_name(outliner);
    outliner->parentheses -= *at == ')';
    outliner->braces += (*at == '{') - (*at == '}');
    if (*at == '=' && outliner->braces == 0)
        outliner->name = NULL;
    if (*at == ';' && outliner->braces == 0)
        end_declaration(outliner, NULL);
    // Both branches of an #if may have opened a brace, so one in the first column ends it too.
    if (*at == '}' && (outliner->braces <= 0 || at[-1] == '\n'))
        end_declaration(outliner, outliner->name);
    outliner->previous = lexeme;
}

const char **outline_functions(Context *cx, const Text *text, size_t line_count) {
    Outliner outliner = {.cx = cx, .text = text};
    outliner.functions = NEW_ARRAY(cx, const char *, line_count);
    for (size_t at = 0; at < text->length;) {
        Lexeme lexeme = outline_lexeme(text, at);
        if (lexeme.kind == LEXEME_WORD || lexeme.kind == LEXEME_OTHER)
            read_code(&outliner, lexeme);
        for (; at < lexeme.end; at++)
            outliner.line += text->bytes[at] == '\n';
    }
    return outliner.functions;
}
