// Appends text, and wraps the long lines of new code when it is finished.
#include "backend/print/output.h"

#include <ctype.h>
#include <limits.h>

enum { LINE_LIMIT = 100, TAB_WIDTH = 4 };

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$';
}

static bool ends_in_number(const char *text, size_t length) {
    size_t start = length;
    while (start && is_word_byte(text[start - 1]))
        start--;
    return start < length && isdigit((unsigned char)text[start]);
}

// Whether the two would be scanned as other tokens if no blank stood between them.
static bool tokens_would_join(const char *before, size_t length, char next) {
    if (!length)
        return false;
    const char last = before[length - 1];
    if (is_word_byte(last) && is_word_byte(next))
        return true;
    if (is_word_byte(last))
        return (next == '.' || ((next == '+' || next == '-') && strchr("eEpP", last))) &&
               ends_in_number(before, length);
    static const char pairs[] =
        "++ -- -> && || << >> <= >= == != += -= *= /= %= &= |= ^= /* // <: <%";
    for (const char *pair = pairs; pair < pairs + sizeof pairs; pair += 3)
        if (pair[0] == last && pair[1] == next)
            return true;
    return false;
}

void output_put(Output *output, const char *bytes, size_t length) {
    if (output->line_is_closed) {
        size_t blanks = 0;
        while (blanks < length && (bytes[blanks] == ' ' || bytes[blanks] == '\t'))
            blanks++;
        if (blanks == length)
            return;
        if (!is_line_end(bytes[blanks])) {
            output_start_line(output, output->indent);
            bytes += blanks;
            length -= blanks;
        }
        output->line_is_closed = false;
    }
    if (length && tokens_would_join(output->text.bytes, output->text.length, bytes[0]))
        text_put(output->cx, &output->text, " ");
    text_append(output->cx, &output->text, bytes, length);
}

void output_soft_break(Output *output, int depth) {
    if (output->line_is_closed)
        return;
    VECTOR_PUSH(output->cx, &output->breaks, (SoftBreak){output->text.length, depth});
    text_put(output->cx, &output->text, " ");
}

static size_t length_without_blanks(const Text *text) {
    size_t length = text->length;
    while (length && (text->bytes[length - 1] == ' ' || text->bytes[length - 1] == '\t'))
        length--;
    return length;
}

bool output_line_is_empty(const Output *output) {
    const size_t length = length_without_blanks(&output->text);
    return !length || is_line_end(output->text.bytes[length - 1]);
}

// Whether the last line with text opens a block, or an empty line follows it.
static bool needs_no_blank_line(const Output *output) {
    const char *bytes = output->text.bytes;
    size_t at = output->text.length, line_ends = 0;
    for (; at && isspace((unsigned char)bytes[at - 1]); at--)
        line_ends += bytes[at - 1] == '\n' || (bytes[at - 1] == '\r' && bytes[at] != '\n');
    return !at || line_ends > 1 || bytes[at - 1] == '{';
}

void output_set_copied(Output *output, Extent extent, bool is_copied) {
    if (extent.begin < extent.end)
        memset(output->copied + (extent.begin - output->cx->tokens->main->base), is_copied,
               extent.end - extent.begin);
}

bool output_has_copied(const Output *output, Location location) {
    return output->copied[location - output->cx->tokens->main->base];
}

void output_truncate(Output *output, size_t length) {
    text_truncate(&output->text, length);
    while (output->breaks.count && VECTOR_LAST(&output->breaks).offset >= length)
        output->breaks.count--;
    output->line_is_closed = false;
}

// Not every compiler takes a no-break space, so new lines get plain ones.
static void put_indent(Context *cx, Text *text, const char *indent) {
    for (; layout_blank_length(indent); indent += layout_blank_length(indent))
        text_put(cx, text, *indent == '\t' ? "\t" : " ");
}

void output_start_line(Output *output, const char *indent) {
    const bool is_empty = output_line_is_empty(output);
    output_truncate(output, length_without_blanks(&output->text));
    if (!is_empty)
        text_put(output->cx, &output->text, output->layout.line_end);
    put_indent(output->cx, &output->text, indent);
}

void output_blank_line(Output *output) {
    output_start_line(output, "");
    if (!needs_no_blank_line(output))
        text_put(output->cx, &output->text, output->layout.line_end);
}

void output_lines(Output *output, const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        text_printf(output->cx, &output->text, "%.*s%s", (int)(end - lines), lines,
                    output->layout.line_end);
}

// One line of the text, and the soft breaks in it.
typedef struct Line {
    size_t begin, end;
    const SoftBreak *breaks, *breaks_end;
} Line;

static size_t indent_width(const char *indent) {
    size_t width = 0;
    for (; layout_blank_length(indent); indent += layout_blank_length(indent))
        width += *indent == '\t' ? TAB_WIDTH : 1;
    return width;
}

// The last of the loosest breaks that fit into `room`. If the loosest of the whole line is out of
// reach, it is better to move an assignment's value down than to break within its first operand.
static const SoftBreak *choose_break(const Line *line, size_t room) {
    const SoftBreak *best = line->breaks, *assignment = NULL;
    int loosest = INT_MAX;
    for (const SoftBreak *each = line->breaks; each < line->breaks_end; each++) {
        const bool fits = each->offset - line->begin <= room;
        if (each->depth == DEPTH_OF_ASSIGNMENT) {
            assignment = fits ? each : assignment;
            continue;
        }
        loosest = each->depth < loosest ? each->depth : loosest;
        if (fits && (each->depth <= best->depth || best->depth == DEPTH_OF_ASSIGNMENT))
            best = each;
    }
    if (!assignment)
        return best;
    const bool value_fits = line->end - assignment->offset <= room - room / 4;
    return value_fits || best->depth > loosest || best < assignment ? assignment : best;
}

static void wrap_line(Output *output, Line line, Text *wrapped) {
    Context *cx = output->cx;
    const char *bytes = output->text.bytes;
    const char *indent = bytes + line.begin;
    const char *unit = output->layout.indent_unit;
    const size_t hanging = indent_width(indent) + 2 * indent_width(unit);
    if (indent[strspn(indent, " \t")] == '#')
        line.breaks = line.breaks_end;
    for (size_t room = LINE_LIMIT; line.end - line.begin > room && line.breaks < line.breaks_end;
         room = hanging < LINE_LIMIT / 2 ? LINE_LIMIT - hanging : LINE_LIMIT / 2) {
        const SoftBreak *chosen = choose_break(&line, room);
        text_append(cx, wrapped, bytes + line.begin, chosen->offset - line.begin);
        text_put(cx, wrapped, output->layout.line_end);
        put_indent(cx, wrapped, indent);
        text_printf(cx, wrapped, "%s%s", unit, unit);
        line.begin = chosen->offset + 1;
        line.breaks = chosen + 1;
    }
    text_append(cx, wrapped, bytes + line.begin, line.end - line.begin);
}

Text output_finish(Output *output) {
    const char *bytes = text_string(&output->text);
    Text wrapped = {0};
    size_t done = 0;
    for (size_t next = 0; next < output->breaks.count;) {
        const SoftBreak *first = &output->breaks.items[next];
        Line line = {first->offset, first->offset, first, first};
        while (line.begin && !is_line_end(bytes[line.begin - 1]))
            line.begin--;
        while (line.end < output->text.length && !is_line_end(bytes[line.end]))
            line.end++;
        for (; next < output->breaks.count && output->breaks.items[next].offset < line.end; next++)
            line.breaks_end++;
        text_append(output->cx, &wrapped, bytes + done, line.begin - done);
        wrap_line(output, line, &wrapped);
        done = line.end;
    }
    text_append(output->cx, &wrapped, bytes + done, output->text.length - done);
    return wrapped;
}
