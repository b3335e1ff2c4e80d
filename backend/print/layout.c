// Reads the file's line ends, indentation and brace style off its text.
#include "backend/print/layout.h"

// Each is the number of places that do it, less the number that do not.
typedef struct Votes {
    int brace_on_own_line, else_on_own_line, keyword_is_tight, star_joins_type;
    int tabs, spaces[9]; // blocks indented by a tab, or by that many spaces
} Votes;

size_t layout_blank_length(const char *bytes) {
    if (*bytes == ' ' || *bytes == '\t' || *bytes == '\xA0') // the last is Latin-1's
        return 1;
    return bytes[0] == '\xC2' && bytes[1] == '\xA0' ? 2 : 0;
}

void layout_put_indent(Context *cx, const char *line, Text *out) {
    for (; layout_blank_length(line); line += layout_blank_length(line))
        text_put(cx, out, *line == '\t' ? "\t" : " ");
}

const char *layout_indent_at(Context *cx, Location location) {
    const Position position = source_position(cx, location);
    const char *line =
        position.source->bytes + position.source->line_starts.items[position.line - 1];
    size_t length = 0;
    while (layout_blank_length(line + length))
        length += layout_blank_length(line + length);
    return string_copy(cx, line, length);
}

static const char *usual_line_end(const Source *source) {
    size_t unix_ends = 0, windows_ends = 0, returns = 0;
    for (uint32_t at = 0; at < source->length; at++) {
        returns += source->bytes[at] == '\r';
        if (source->bytes[at] == '\n')
            ++*(at && source->bytes[at - 1] == '\r' ? &windows_ends : &unix_ends);
    }
    if (returns && !unix_ends && !windows_ends)
        return "\r";
    return windows_ends > unix_ends ? "\r\n" : "\n";
}

static void vote(int *tally, const Token *token, TokenFlag flag, bool wanted) {
    if (!token->site)
        *tally += ((token->flags & flag) != 0) == wanted ? 1 : -1;
}

static size_t count_blanks(const char *indent) {
    size_t count = 0;
    for (; *indent; indent += layout_blank_length(indent))
        count++;
    return count;
}

static void vote_on_indent(Context *cx, Votes *votes, const Node *block) {
    const Token *first = &cx->tokens->tokens.items[block->span.first + 1];
    const Token *closing = &cx->tokens->tokens.items[block->span.last];
    if (first->site || closing->site || !(first->flags & closing->flags & TOKEN_STARTS_LINE))
        return;
    const char *inner = layout_indent_at(cx, first->location);
    const size_t depth = count_blanks(inner);
    const size_t outer = count_blanks(layout_indent_at(cx, closing->location));
    if (depth > outer && inner[strlen(inner) - 1] == '\t')
        votes->tabs++;
    else if (depth > outer && depth - outer < LENGTH_OF(votes->spaces))
        votes->spaces[depth - outer]++;
}

// Tokens, unlike children, are as they were parsed, whatever the passes have done since.
static void vote_on_tokens(const TokenStream *stream, Votes *votes) {
    int depth = 0;
    for (size_t i = 1; i + 1 < stream->tokens.count; i++) {
        const Token *token = &stream->tokens.items[i];
        if (token->flags & TOKEN_IN_HEADER)
            continue;
        const Name *before = token[-1].name;
        if (name_is(token->name, "{") && depth++ &&
            (name_is(before, ")") || name_is(before, "else")))
            vote(&votes->brace_on_own_line, token, TOKEN_STARTS_LINE, true);
        else if (name_is(token->name, "}"))
            depth--;
        else if (name_is(token->name, "else") && name_is(before, "}"))
            vote(&votes->else_on_own_line, token, TOKEN_STARTS_LINE, true);
        else if (name_is(token->name, "if") || name_is(token->name, "for"))
            vote(&votes->keyword_is_tight, token + 1, TOKEN_AFTER_SPACE, false);
        else if (name_is(token->name, "*") && depth == 0)
            vote(&votes->star_joins_type, token, TOKEN_AFTER_SPACE, false);
    }
}

static const char *usual_indent(Context *cx, const Votes *votes) {
    size_t best = 4;
    for (size_t width = 1; width < LENGTH_OF(votes->spaces); width++)
        if (votes->spaces[width] > votes->spaces[best])
            best = width;
    return votes->tabs > votes->spaces[best] ? "\t" : string_format(cx, "%*s", (int)best, "");
}

Layout layout_detect(Context *cx) {
    Votes votes = {0};
    vote_on_tokens(cx->tokens, &votes);
    FOR_EACH_CHILD (function, cx->unit) {
        if (function->kind != NODE_FUNCTION || !function->span.first)
            continue;
        const Node *body = function->children[FUNCTION_BODY];
        if (body->span.first &&
            !(cx->tokens->tokens.items[body->span.first].flags & TOKEN_IN_HEADER))
            vote_on_indent(cx, &votes, body);
    }
    const bool own_line = votes.brace_on_own_line > 0;
    return (Layout){
        .line_end = usual_line_end(cx->tokens->main),
        .indent_unit = usual_indent(cx, &votes),
        .brace_on_own_line = own_line,
        .else_on_own_line = own_line || votes.else_on_own_line > 0,
        .keyword_is_tight = votes.keyword_is_tight > 0,
        .star_joins_type = votes.star_joins_type > 0,
    };
}
