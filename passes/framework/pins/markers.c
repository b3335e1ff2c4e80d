// Reads bytes, not tokens, since the markers are comments.
#include "passes/framework/pins/markers.h"

#include <string.h>

static const char *past_line_end(const char *at) {
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\r' || at[0] == '\n');
}

static const char *next_line(const char *at) {
    return past_line_end(at + strcspn(at, "\r\n"));
}

// Past the comment at `at`, up to its line's end; NULL if none stands there, or it is spliced.
static const char *past_comment(const char *at) {
    const char *end = NULL;
    if (string_starts_with(at, "//"))
        end = at + strcspn(at, "\r\n");
    else if (string_starts_with(at, "/*") && (end = strstr(at + 2, "*/")))
        end += 2;
    for (const char *last = end ? end - 1 : at; last > at; last--)
        if (*last != ' ' && *last != '\t')
            return *last == '\\' ? NULL : end;
    return end;
}

// A block goes below the comments that open the file, but not between a comment and its code.
static const char *find_begin(const char *text) {
    const char *begin = text + (string_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    for (const char *line = begin; *line; line = next_line(line)) {
        if (string_starts_with(line, BEGIN_MARKER))
            return line;
        bool is_blank = true;
        line += strspn(line, " \t");
        for (const char *end; (end = past_comment(line)); is_blank = false)
            line = end + strspn(end, " \t");
        if (*line != '\r' && *line != '\n')
            break;
        if (is_blank)
            begin = next_line(line);
    }
    return begin;
}

// It is empty unless a whole block starts at `begin`.
static MarkedBlock read_block(Context *cx, const Source *source, const char *begin) {
    const char *end = begin;
    Text lines = {0};
    if (string_starts_with(begin, BEGIN_MARKER)) {
        const char *line = next_line(begin);
        for (; *line && !string_starts_with(line, "// clopt pins"); line = next_line(line))
            text_printf(cx, &lines, "%.*s\n", (int)strcspn(line, "\r\n"), line);
        end = string_starts_with(line, END_MARKER) ? next_line(line) : begin;
    }
    return (MarkedBlock){source->base + (Location)(begin - source->bytes),
                         source->base + (Location)(end - source->bytes),
                         end > begin ? text_string(&lines) : ""};
}

MarkedBlock markers_find_top(Context *cx, const Source *source) {
    return read_block(cx, source, find_begin(source->bytes));
}

MarkedBlocks markers_find_all(Context *cx, const Source *source) {
    MarkedBlocks blocks = {0};
    for (const char *at = source->bytes; (at = strstr(at, BEGIN_MARKER)); at++)
        VECTOR_PUSH(cx, &blocks, read_block(cx, source, at));
    return blocks;
}
