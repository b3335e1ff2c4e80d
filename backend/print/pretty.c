// Walks the main file from token to token, copying each, and writes the gap before it anew. A gap
// is read as pieces (comments, directives, macros that expand to nothing) with blanks between them.
#include "backend/print/pretty.h"

#include <ctype.h>

#include "backend/print/expansion.h"
#include "backend/print/reread.h"
#include "backend/print/spacing.h"

typedef struct Pretty {
    Output output;
    const Source *source;
    const Directive *directive, *directives_end; // those still ahead
    const char *at;                              // in the source
} Pretty;

static const char *bytes_at(const Pretty *pretty, Location location) {
    return pretty->source->bytes + (location - pretty->source->base);
}

static void copy_until(Pretty *pretty, const char *end) {
    text_append(pretty->output.cx, &pretty->output.text, pretty->at, (size_t)(end - pretty->at));
    pretty->at = end;
}

static bool is_at_directive(const Pretty *pretty) {
    return pretty->directive != pretty->directives_end &&
           pretty->at >= bytes_at(pretty, pretty->directive->begin);
}

// Returns the number of line ends that it passed.
static int skip_blanks(Pretty *pretty, const char *end) {
    int line_ends = 0;
    while (pretty->at < end && !is_at_directive(pretty)) {
        const char *at = pretty->at;
        if (!isspace((unsigned char)*at) && !layout_blank_length(at))
            break;
        line_ends += *at == '\n' || (*at == '\r' && at[1] != '\n');
        pretty->at += layout_blank_length(at) ? layout_blank_length(at) : 1;
    }
    return line_ends;
}

static const char *past_line_comment(const char *at, const char *end) {
    for (; at < end && *at != '\n' && *at != '\r'; at++)
        if (*at == '\\' && (at[1] == '\n' || at[1] == '\r'))
            at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    return at;
}

static const char *past_piece(const char *at, const char *end) {
    if (string_starts_with(at, "//"))
        return past_line_comment(at, end);
    if (string_starts_with(at, "/*")) {
        for (at += 2; at < end && !string_starts_with(at, "*/");)
            at++;
        return at < end ? at + 2 : end;
    }
    char quote = '\0';
    do {
        if (quote && *at == '\\')
            at++;
        else if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
            quote = (char)(quote ? '\0' : *at);
        at++;
    } while (at < end && (quote || (!isspace((unsigned char)*at) && *at != '/')));
    return at < end ? at : end;
}

static const char *indent_of(const Pretty *pretty, int depth) {
    Text indent = {0};
    for (int i = 0; i < depth; i++)
        text_put(pretty->output.cx, &indent, pretty->output.layout.indent_unit);
    return text_string(&indent);
}

// `line_ends` is how many the author had here. One blank line is kept.
static void break_line(Pretty *pretty, int line_ends, int depth) {
    if (line_ends + output_line_is_empty(&pretty->output) > 1)
        output_blank_line(&pretty->output);
    output_start_line(&pretty->output, indent_of(pretty, depth));
}

static void put_gap(Pretty *pretty, const char *end, Spacing spacing, int comment_depth) {
    Output *output = &pretty->output;
    bool has_pieces = false;
    for (;; has_pieces = true) {
        const char *start = pretty->at;
        const int line_ends = skip_blanks(pretty, end);
        const bool starts_line = line_ends || output_line_is_empty(output);
        if (pretty->at < end && is_at_directive(pretty)) {
            break_line(pretty, line_ends, 0);
            copy_until(pretty, bytes_at(pretty, pretty->directive++->resume));
        } else if (pretty->at < end) {
            if (starts_line)
                break_line(pretty, line_ends, comment_depth);
            else if (pretty->at > start)
                output_put(output, " ", 1);
            copy_until(pretty, past_piece(pretty->at, end));
        } else {
            if (spacing.lead == LEAD_LINE ||
                (starts_line && (has_pieces || spacing.lead != LEAD_JOIN)))
                break_line(pretty, line_ends, spacing.depth);
            else if (has_pieces ? pretty->at > start : spacing.lead != LEAD_NOTHING)
                output_put(output, " ", 1);
            return;
        }
    }
}

static void put_token(Pretty *pretty, const Token *token, Extent extent, Spacing spacing) {
    const char *begin = bytes_at(pretty, extent.begin), *end = bytes_at(pretty, extent.end);
    if (spacing.lead == LEAD_AS_WRITTEN)
        copy_until(pretty, begin);
    else
        put_gap(pretty, begin, spacing, spacing.depth + name_is(token->name, "}"));
    output_put(&pretty->output, begin, (size_t)(end - begin));
    pretty->at = end;
    while (pretty->directive != pretty->directives_end && pretty->directive->begin < extent.end)
        pretty->directive++;
}

static void lay_out(Context *cx, Context *second, void *result) {
    const TokenStream *stream = second->tokens;
    const Directive *directives = stream->directives.items;
    Pretty pretty = {{.cx = second, .layout = layout_detect(second), .indent = ""},
                     stream->main,
                     directives,
                     directives ? directives + stream->directives.count : NULL,
                     stream->main->bytes + stream->main->start};
    const Spacing *plan = spacing_plan(second, &pretty.output.layout);
    for (uint32_t i = 1; i < stream->tokens.count; i++) {
        const Token *token = &stream->tokens.items[i];
        if (!(token->flags & TOKEN_IN_HEADER) && !expansion_continues(stream, i))
            put_token(&pretty, token, token_extent(stream, i), plan[i]);
    }
    text_append(cx, result, stream->main->bytes, stream->main->start);
    text_append(cx, result, pretty.output.text.bytes, pretty.output.text.length);
}

Text pretty_print(Context *cx, const Text *text) {
    Text pretty = {0};
    const char *error = reread(cx, text, lay_out, &pretty);
    if (!error)
        error = reread_check(cx, &pretty);
    if (!error)
        return pretty;
    context_report(cx, SEVERITY_WARNING, 0, "%s keeps its layout: under --pretty, %s",
                   cx->tokens->main->path, error);
    return *text;
}
