// Groups changed lines into hunks and writes them out.
#include "backend/diff/diff.h"

#include "backend/diff/outline.h"

enum { CONTEXT_LINES = 3 };

typedef struct DiffWriter {
    Context *cx;
    LineDiff diff;
    const char **functions_before, **functions_after;
    bool color;
    Text *out;
} DiffWriter;

static const char *paint(const DiffWriter *writer, const char *escape) {
    return writer->color ? escape : "";
}

static bool needs_escape(char c) {
    return (unsigned char)c < ' ' || c == 0x7f || c == '"' || c == '\\';
}

// An odd name is quoted as in C. One with a blank needs a tab after it, or `patch` cuts it short.
static void put_file_line(DiffWriter *writer, const char *mark, char side, const char *path) {
    Context *cx = writer->cx;
    Text name = {0};
    bool quoted = false, has_blank = false;
    for (const char *c = path; *c; c++) {
        quoted |= needs_escape(*c) || (*c == ' ' && !c[1]);
        has_blank |= *c == ' ';
        if (needs_escape(*c))
            text_printf(cx, &name, "\\%03o", (unsigned)*c);
        else
            text_append(cx, &name, c, 1);
    }
    const char *quote = quoted ? "\"" : "";
    text_printf(cx, writer->out, "%s%s %s%c/%s%s%s%s\n", paint(writer, "\033[1m"), mark, quote,
                side, text_string(&name), quote, paint(writer, "\033[m"), has_blank ? "\t" : "");
}

static void put_lines(DiffWriter *writer, char mark, const Lines *lines, LineRange range) {
    Context *cx = writer->cx;
    const char *escape = mark == ' ' ? "" : paint(writer, mark == '-' ? "\033[31m" : "\033[32m");
    for (size_t i = range.begin; i < range.end; i++) {
        const Line *line = &lines->items[i];
        size_t visible = line_visible_length(line);
        text_put(cx, writer->out, escape);
        text_append(cx, writer->out, &mark, 1);
        text_append(cx, writer->out, line->bytes, visible);
        text_put(cx, writer->out, *escape ? "\033[m" : "");
        text_append(cx, writer->out, line->bytes + visible, line->length - visible);
        if (visible == line->length)
            text_put(cx, writer->out, "\n\\ No newline at end of file\n");
    }
}

static const char *first_function(const char **functions, LineRange range) {
    for (size_t i = range.begin; i < range.end; i++) {
        if (functions[i])
            return functions[i];
    }
    return NULL;
}

static const char *spell_range(Context *cx, LineRange range) {
    size_t count = range.end - range.begin;
    return string_format(cx, "%zu,%zu", range.begin + (count > 0), count);
}

static size_t context_within(size_t available) {
    return available < CONTEXT_LINES ? available : CONTEXT_LINES;
}

static void put_hunk(DiffWriter *writer, const LineChange *first, const LineChange *last) {
    Context *cx = writer->cx;
    const LineDiff *diff = &writer->diff;
    size_t above = context_within(first->before.begin);
    size_t below = context_within(diff->before.count - last->before.end);
    LineRange before = {first->before.begin - above, last->before.end + below};
    LineRange after = {first->after.begin - above, last->after.end + below};
    const char *function = NULL;
    for (const LineChange *change = first; change <= last && !function; change++) {
        function = first_function(writer->functions_before, change->before);
        if (!function)
            function = first_function(writer->functions_after, change->after);
    }
    text_printf(cx, writer->out, "%s@@ -%s +%s @@%s%s%s\n", paint(writer, "\033[36m"),
                spell_range(cx, before), spell_range(cx, after), paint(writer, "\033[m"),
                function ? " " : "", function ? function : "");

    size_t common = before.begin;
    for (const LineChange *change = first; change <= last; change++) {
        put_lines(writer, ' ', &diff->before, (LineRange){common, change->before.begin});
        put_lines(writer, '-', &diff->before, change->before);
        put_lines(writer, '+', &diff->after, change->after);
        common = change->before.end;
    }
    put_lines(writer, ' ', &diff->before, (LineRange){common, before.end});
}

static bool share_a_hunk(const LineChange *change, const LineChange *next) {
    return next->before.begin - change->before.end <= (size_t)2 * CONTEXT_LINES;
}

void diff_append(Context *cx, const char *path, const Text *before, const Text *after, bool color,
                 Text *out) {
    DiffWriter writer = {cx, lines_compare(cx, before, after), .color = color, .out = out};
    if (!writer.diff.changes.count)
        return;
    writer.functions_before = outline_functions(cx, before, writer.diff.before.count);
    writer.functions_after = outline_functions(cx, after, writer.diff.after.count);
    put_file_line(&writer, "---", 'a', path);
    put_file_line(&writer, "+++", 'b', path);
    const LineChange *first = writer.diff.changes.items, *last = &VECTOR_LAST(&writer.diff.changes);
    FOR_EACH (change, &writer.diff.changes) {
        if (change == last || !share_a_hunk(change, change + 1)) {
            put_hunk(&writer, first, change);
            first = change + 1;
        }
    }
}
