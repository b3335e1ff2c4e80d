// Appends text, and wraps the long lines of new code when it is finished.
#include "backend/print/output.h"

#include <ctype.h>

#include "backend/print/wrap.h"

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

void output_soft_break(Output *output) {
    if (output->line_is_closed)
        return;
    VECTOR_PUSH(output->cx, &output->new_code, output->text.length);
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
    while (output->new_code.count && VECTOR_LAST(&output->new_code) >= length)
        output->new_code.count--;
    output->line_is_closed = false;
}

void output_start_line(Output *output, const char *indent) {
    const bool is_empty = output_line_is_empty(output);
    output_truncate(output, length_without_blanks(&output->text));
    if (!is_empty)
        text_put(output->cx, &output->text, output->layout.line_end);
    layout_put_indent(output->cx, indent, &output->text);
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

Text output_finish(Output *output) {
    const char *bytes = text_string(&output->text);
    Text wrapped = {0};
    size_t done = 0;
    FOR_EACH (mark, &output->new_code) {
        if (*mark < done)
            continue;
        size_t begin = *mark, end = *mark;
        while (begin && !is_line_end(bytes[begin - 1]))
            begin--;
        while (end < output->text.length && !is_line_end(bytes[end]))
            end++;
        text_append(output->cx, &wrapped, bytes + done, begin - done);
        const Text line = {.bytes = output->text.bytes + begin, .length = end - begin};
        wrap_line(output->cx, &output->layout, &line, &wrapped);
        done = end;
    }
    text_append(output->cx, &wrapped, bytes + done, output->text.length - done);
    return wrapped;
}
