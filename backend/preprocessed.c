// Writes the token stream out again, with its line breaks and as few blanks as keep it the same.
#include "backend/preprocessed.h"

#include <string.h>

static bool is_separator(const Token *token) {
    return token->kind == TOKEN_PUNCTUATOR && strchr("()[]{},;", token->name->text[0]);
}

// Tokens that only a macro brought together might run into one.
static bool needs_blank(const Token *left, const Token *right) {
    if (right->flags & TOKEN_AFTER_SPACE)
        return true;
    bool were_adjacent = left->location && left->location + left->length == right->location;
    return !were_adjacent && !is_separator(left) && !is_separator(right);
}

static bool at_line_start(const Text *text) {
    return text->length == 0 || text->bytes[text->length - 1] == '\n';
}

static void end_line(Context *cx, Text *text) {
    if (!at_line_start(text))
        text_put(cx, text, "\n");
}

// Of the line in which the token, or the macro that made it, stands.
static void put_indentation(Context *cx, Text *text, uint32_t index) {
    Location location = token_extent(cx->tokens, index).begin;
    const Source *source = source_at(cx, location);
    size_t end = location - source->base, begin = end;
    while (begin > 0 && (source->bytes[begin - 1] == ' ' || source->bytes[begin - 1] == '\t'))
        begin--;
    text_append(cx, text, source->bytes + begin, end - begin);
}

Text preprocessed_text(Context *cx) {
    const TokenStream *stream = cx->tokens;
    Text text = {0};
    size_t next_pragma = 0;
    bool in_pragma = false;
    for (uint32_t i = 1; i < stream->tokens.count; i++) {
        for (;
             next_pragma < stream->pragmas.count && stream->pragmas.items[next_pragma].before == i;
             next_pragma++) {
            end_line(cx, &text);
            text_printf(cx, &text, "#pragma %s\n", stream->pragmas.items[next_pragma].text);
        }
        const Token *token = &stream->tokens.items[i];
        if (token->kind == TOKEN_END || token->kind == TOKEN_PRAGMA_END) {
            end_line(cx, &text);
            in_pragma = false;
            continue;
        }
        if (token->kind == TOKEN_LOOP_PRAGMA || (token->flags & TOKEN_STARTS_LINE && !in_pragma))
            end_line(cx, &text);
        if (token->kind == TOKEN_LOOP_PRAGMA) {
            text_put(cx, &text, "#pragma ");
            in_pragma = true;
        } else if (at_line_start(&text)) {
            put_indentation(cx, &text, i);
        } else if (needs_blank(token - 1, token)) {
            text_put(cx, &text, " ");
        }
        text_append(cx, &text, token->name->text, token->name->length);
    }
    return text;
}
