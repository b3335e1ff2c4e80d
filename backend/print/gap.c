// Finds the gaps between tokens, and parts each into its tail and its head.
#include "backend/print/gap.h"

#include <ctype.h>

#include "backend/print/expansion.h"

const char *gap_bytes(const TokenStream *stream, Location location) {
    return stream->main->bytes + (location - stream->main->base);
}

static bool in_header(const TokenStream *stream, uint32_t token) {
    return stream->tokens.items[token].flags & TOKEN_IN_HEADER;
}

Extent gap_before(const TokenStream *stream, uint32_t token) {
    if (!token || in_header(stream, token) || expansion_continues(stream, token))
        return (Extent){stream->main->base, stream->main->base};
    uint32_t previous = token - 1;
    while (previous && in_header(stream, previous))
        previous--;
    return (Extent){previous ? token_extent(stream, previous).end : stream->main->base,
                    token_extent(stream, token).begin};
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

// Past one byte, or past a line splice.
static const char *past_byte(const char *at) {
    if (*at != '\\' || !is_line_end(at[1]))
        return at + 1;
    return at + (at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

// Past the comment that starts at `at`; `at` if none does.
static const char *past_comment(const char *at, const char *end) {
    if (string_starts_with(at, "//")) {
        while (at < end && !is_line_end(*at))
            at = past_byte(at);
    } else if (string_starts_with(at, "/*")) {
        for (at += 2; at < end && !string_starts_with(at, "*/");)
            at++;
        at += 2;
    }
    return at < end ? at : end;
}

Location gap_tail_end(const TokenStream *stream, Extent gap) {
    const char *begin = gap_bytes(stream, gap.begin), *end = gap_bytes(stream, gap.end);
    const char *at = begin;
    while (at < end && !is_line_end(*at)) {
        const char *past = past_comment(at, end);
        at = past > at ? past : past_byte(at);
    }
    return at < end ? gap.begin + (Location)(at - begin) : gap.end;
}

Location gap_past_line_end(const TokenStream *stream, Location line_end) {
    return line_end + (string_starts_with(gap_bytes(stream, line_end), "\r\n") ? 2 : 1);
}

bool gap_is_blank(const TokenStream *stream, Extent extent) {
    const char *at = gap_bytes(stream, extent.begin), *end = gap_bytes(stream, extent.end);
    while (at < end && (isspace((unsigned char)*at) || layout_blank_length(at)))
        at += layout_blank_length(at) ? layout_blank_length(at) : 1;
    return at >= end;
}

// Past the string or character constant that starts at `at`, or else past one byte.
static const char *past_literal(const char *at, const char *end) {
    const char quote = *at++;
    if (quote != '"' && quote != '\'')
        return at;
    while (at < end && *at != quote)
        at += *at == '\\' ? 2 : 1;
    return at + 1;
}

Extent gap_first_comment(const TokenStream *stream, Extent extent) {
    const char *begin = gap_bytes(stream, extent.begin), *end = gap_bytes(stream, extent.end);
    for (const char *at = begin; at < end; at = past_literal(at, end)) {
        const char *past = past_comment(at, end);
        if (past > at)
            return (Extent){extent.begin + (Location)(at - begin),
                            extent.begin + (Location)(past - begin)};
    }
    return (Extent){extent.end, extent.end};
}

uint32_t gap_first_directive(const TokenStream *stream, Location location) {
    size_t low = 0, high = stream->directives.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (stream->directives.items[middle].begin < location)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}
