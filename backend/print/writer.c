// Gathers tokens and gaps into runs, and copies each run or writes its tokens out.
#include "backend/print/writer.h"

#include <ctype.h>

#include "backend/print/gap.h"

enum { COMMENT_WIDTH = 96, NARROWEST_COMMENT = 48 };

static bool in_header(const Writer *writer, uint32_t token) {
    return writer->stream->tokens.items[token].flags & TOKEN_IN_HEADER;
}

Writer *writer_create(Context *cx, PinBlocks pins, bool edit_arguments) {
    Writer *writer = NEW(cx, Writer);
    writer->stream = cx->tokens;
    writer->output = (Output){.cx = cx, .layout = layout_detect(cx), .indent = ""};
    writer->output.copied = NEW_ARRAY(cx, bool, cx->tokens->main->length);
    writer->copier =
        (Copier){.output = &writer->output, .pins = pins.top, .marks = numbering_plan(cx, &pins)};
    writer->expansion = (Expansion){.output = &writer->output, .edit_arguments = edit_arguments};
    writer->shift = (Shift){"", ""};
    writer->function = 1;
    writer->tails = NEW_ARRAY(cx, uint32_t, cx->tokens->tokens.count);
    writer->heads = NEW_ARRAY(cx, uint32_t, cx->tokens->tokens.count);
    return writer;
}

const char *writer_old_indent(const Writer *writer, uint32_t token) {
    const Token *tokens = writer->stream->tokens.items;
    for (; tokens[token].kind == TOKEN_LOOP_PRAGMA; token++)
        while (tokens[token].kind != TOKEN_PRAGMA_END)
            token++;
    return layout_indent_at(writer->output.cx, token_extent(writer->stream, token).begin);
}

const char *writer_new_indent(const Writer *writer, uint32_t token) {
    return shift_apply(writer->output.cx, writer->shift, writer_old_indent(writer, token));
}

// What is left to print of a gap.
static Extent gap_extent(const Writer *writer, uint32_t before) {
    Extent gap = gap_before(writer->stream, before);
    if (gap.begin < writer->copied_until && writer->copied_until <= gap.end)
        gap.begin = writer->copied_until;
    return gap;
}

bool writer_gap_breaks_line(const Writer *writer, uint32_t before) {
    const Extent gap = gap_extent(writer, before);
    return gap_tail_end(writer->stream, gap) < gap.end;
}

static void put_gap(Writer *writer, uint32_t before, const Run *run) {
    if (expansion_continues(writer->stream, before) && !in_header(writer, before))
        expansion_gap(&writer->expansion, before, writer->output.indent);
    else
        copier_copy(&writer->copier, gap_extent(writer, before), run->shift);
}

// A #pragma is the one kind of token that needs a line to itself.
static void put_whole_tokens(Writer *writer, Span span, const Run *run) {
    const TokenStream *stream = writer->stream;
    const Extent extent = {token_extent(stream, span.first).begin,
                           token_extent(stream, span.last).end};
    if (*gap_bytes(writer->stream, extent.begin) == '#' && !output_line_is_empty(&writer->output))
        output_start_line(&writer->output, run->indent);
    expansion_interrupt(&writer->expansion);
    copier_copy(&writer->copier, extent, run->shift);
    if (*gap_bytes(writer->stream, token_extent(stream, span.last).begin) == '#')
        writer->output.line_is_closed = !output_line_is_empty(&writer->output);
}

// A run is the end of one expansion, whole tokens and invocations, and the start of another.
static void put_run(Writer *writer, const Run *run) {
    const TokenStream *stream = writer->stream;
    Span span = run->span;
    while (span.first <= span.last && in_header(writer, span.last))
        span.last--;
    if (span.first <= span.last && in_header(writer, span.first)) {
        while (in_header(writer, span.first))
            span.first++;
        put_gap(writer, span.first, run);
    }
    while (span.first <= span.last) {
        Span part = span;
        if (expansion_continues(stream, span.first)) {
            for (part.last = part.first;
                 part.last < span.last && expansion_continues(stream, part.last + 1);)
                part.last++;
        } else {
            while (part.last >= part.first && expansion_continues(stream, part.last + 1))
                part.last--;
        }
        if (part.last < part.first)
            part = span;
        if (expansion_continues(stream, part.first) || expansion_continues(stream, part.last + 1))
            expansion_tokens(&writer->expansion, part, run->indent);
        else
            put_whole_tokens(writer, part, run);
        span.first = part.last + 1;
        if (span.first <= span.last)
            put_gap(writer, span.first, run);
    }
}

static void end_run(Writer *writer) {
    const Run run = writer->run;
    writer->run = (Run){0};
    if (run.span.first)
        put_run(writer, &run);
    if (run.has_gap_after)
        put_gap(writer, run.span.last + 1, &run);
}

Output *writer_flush(Writer *writer) {
    end_run(writer);
    expansion_interrupt(&writer->expansion);
    return &writer->output;
}

// Code that has moved is indented anew, and its old neighbour is not.
static bool continues_run(const Writer *writer, uint32_t token) {
    const Run *run = &writer->run;
    if (!run->span.first || run->span.last + 1 != token)
        return false;
    return expansion_continues(writer->stream, token) ||
           (strcmp(run->shift.from, writer->shift.from) == 0 &&
            strcmp(run->shift.to, writer->shift.to) == 0);
}

void writer_tokens(Writer *writer, Span span) {
    Run *run = &writer->run;
    if (run->has_gap_after && continues_run(writer, span.first)) {
        run->span.last = span.last;
        run->has_gap_after = false;
        return;
    }
    end_run(writer);
    *run = (Run){span, false, writer->shift, writer->output.indent};
}

// Returns whether this function has not printed the part yet.
static bool claim(Writer *writer, uint32_t *parts, uint32_t before) {
    const bool is_first = parts[before] != writer->function;
    parts[before] = writer->function;
    return is_first;
}

// Whether no blank belongs in a gap, once its comment is left out.
static bool hugs(const Writer *writer, uint32_t before) {
    const Token *token = &writer->stream->tokens.items[before];
    return strchr(",;)]", token->name->text[0]) || strchr("([", token[-1].name->text[0]);
}

void writer_gap(Writer *writer, uint32_t before) {
    const Extent gap = gap_extent(writer, before);
    const Extent tail = {gap.begin, gap_tail_end(writer->stream, gap)};
    Extent head = {tail.end, gap.end};
    const bool is_new_tail = claim(writer, writer->tails, before);
    // writer_tail() takes the line end along.
    const bool has_ended_line = !is_new_tail && head.begin < head.end && !writer->run.span.first &&
                                output_line_is_empty(&writer->output);
    const bool has_tail = is_new_tail || (gap_is_blank(writer->stream, tail) && !has_ended_line);
    const bool has_head =
        claim(writer, writer->heads, before) || gap_is_blank(writer->stream, head);
    if (has_ended_line)
        head.begin = gap_past_line_end(writer->stream, head.begin);
    Run *run = &writer->run;
    if (has_tail && has_head && !run->has_gap_after && continues_run(writer, before)) {
        run->has_gap_after = true;
        return;
    }
    end_run(writer);
    if (has_tail && has_head) {
        put_gap(writer, before, &(Run){.shift = writer->shift});
        return;
    }
    if (has_tail || has_head)
        copier_copy(&writer->copier, has_tail ? tail : head, writer->shift);
    if (head.begin == head.end)
        writer_text(writer, has_ended_line || hugs(writer, before) ? "" : " ");
    else if (!has_head)
        output_start_line(&writer->output, writer_new_indent(writer, before));
}

void writer_tail(Writer *writer, uint32_t before) {
    const Extent gap = gap_extent(writer, before);
    const Extent tail = {gap.begin, gap_tail_end(writer->stream, gap)};
    const bool ends_line = tail.end < gap.end;
    if (before < 2 || in_header(writer, before - 1) ||
        (!ends_line && gap_is_blank(writer->stream, tail)) || !claim(writer, writer->tails, before))
        return;
    Output *output = writer_flush(writer);
    if (gap_is_blank(writer->stream, tail) && output_line_is_empty(output))
        return;
    // The line keeps its own line end, in a file that mixes them.
    copier_copy(
        &writer->copier,
        (Extent){tail.begin, ends_line ? gap_past_line_end(writer->stream, tail.end) : tail.end},
        (Shift){"", ""});
    output->line_is_closed = !ends_line;
}

void writer_swap_tail(Writer *writer, uint32_t dropped, uint32_t printed) {
    if (writer_gap_breaks_line(writer, dropped) && claim(writer, writer->tails, dropped))
        writer_tail(writer, printed);
}

void writer_head(Writer *writer, uint32_t before) {
    const Extent gap = gap_extent(writer, before);
    Extent head = {gap_tail_end(writer->stream, gap), gap.end};
    if (head.begin == head.end || in_header(writer, before - 1) ||
        !claim(writer, writer->heads, before))
        return;
    Output *output = writer_flush(writer);
    // The first line end is the previous line's. Any more before the first text are blank lines.
    const char *bytes = gap_bytes(writer->stream, head.begin);
    size_t line_ends = 0;
    const Location start = head.begin;
    for (size_t at = 0; start + at < head.end && isspace((unsigned char)bytes[at]); at++) {
        if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
            line_ends++;
            head.begin = start + (Location)at + 1;
        }
    }
    if (line_ends > 1)
        output_blank_line(output);
    if (gap_is_blank(writer->stream, head))
        return;
    output_start_line(output, "");
    const bool closes = name_is(writer->stream->tokens.items[before].name, "}");
    const char *old = writer_old_indent(writer, before);
    old = closes ? string_format(output->cx, "%s%s", old, output->layout.indent_unit) : old;
    copier_copy(&writer->copier, head, (Shift){old, output->indent});
}

// As in `// #define DEBUG`, which is no comment on the next declaration.
static bool is_disabled_directive(const char *line) {
    line += strspn(line, " \t");
    return *line == '/' && line[strspn(line, "/* \t")] == '#';
}

void writer_gap_preamble(Writer *writer, uint32_t before) {
    const Extent gap = gap_extent(writer, before);
    Location end = copier_past_directives(&writer->copier, gap);
    for (Location line = end; line < gap.end;) {
        const Location line_end = gap_tail_end(writer->stream, (Extent){line, gap.end});
        const Location next = gap_past_line_end(writer->stream, line_end);
        const bool ends_previous = line == gap_before(writer->stream, before).begin && before > 1;
        if (line_end < gap.end &&
            (ends_previous || is_disabled_directive(gap_bytes(writer->stream, line)) ||
             gap_is_blank(writer->stream, (Extent){line, line_end})))
            end = next;
        line = next;
    }
    writer_flush(writer);
    copier_copy(&writer->copier, (Extent){gap.begin, end}, writer->shift);
    writer->copied_until = end;
}

void writer_gap_without(Writer *writer, uint32_t before, Extent lines) {
    const Extent gap = gap_extent(writer, before);
    writer_flush(writer);
    if (gap.begin > lines.begin || lines.end > gap.end) {
        writer_gap(writer, before);
        return;
    }
    copier_copy(&writer->copier, (Extent){gap.begin, lines.begin}, writer->shift);
    copier_copy(&writer->copier, (Extent){lines.end, gap.end}, writer->shift);
}

static bool is_comment(const Writer *writer, Extent trivia) {
    return *gap_bytes(writer->stream, trivia.begin) == '/';
}

static void put_trivia(Writer *writer, Extent trivia, bool starts_line) {
    Output *output = writer_flush(writer);
    if (starts_line)
        output_start_line(output, is_comment(writer, trivia) ? output->indent : "");
    else
        output_put(output, " ", 1);
    copier_copy(&writer->copier, trivia,
                (Shift){layout_indent_at(output->cx, trivia.begin), output->indent});
    output->line_is_closed = !output_line_is_empty(output);
}

// A comment that ended a line does so again, unless the line has one.
void writer_tail_with(Writer *writer, uint32_t before, const Extents *trivia) {
    Context *cx = writer->output.cx;
    const Extent gap = gap_extent(writer, before), first = trivia->items[0];
    const bool has_comment =
        writer->tails[before] != writer->function &&
        !gap_is_blank(writer->stream, (Extent){gap.begin, gap_tail_end(writer->stream, gap)});
    const bool ends_line =
        !has_comment && !output_line_is_empty(writer_flush(writer)) && is_comment(writer, first) &&
        source_position(cx, first.begin).column > strlen(layout_indent_at(cx, first.begin)) + 1;
    if (!ends_line)
        writer_tail(writer, before);
    FOR_EACH (piece, trivia)
        put_trivia(writer, *piece, !ends_line || piece > trivia->items);
}

// An earlier directive, and the comment on a brace that is gone, stay above the head.
static bool precedes_head(const Writer *writer, Extent gap, Extent trivia) {
    return trivia.begin < gap.end && (gap.begin <= trivia.begin || !is_comment(writer, trivia));
}

void writer_head_with(Writer *writer, uint32_t before, const Extents *trivia) {
    const Extent gap = gap_extent(writer, before);
    FOR_EACH (piece, trivia)
        if (precedes_head(writer, gap, *piece))
            put_trivia(writer, *piece, true);
    writer_head(writer, before);
    FOR_EACH (piece, trivia)
        if (!precedes_head(writer, gap, *piece))
            put_trivia(writer, *piece, true);
}

void writer_text(Writer *writer, const char *text) {
    output_put(writer_flush(writer), text, strlen(text));
}

// The length of a comment's first line. Sizes such as (4, 8, 1) stay together.
static size_t first_line_length(const char *comment, size_t width) {
    const size_t whole = strlen(comment);
    for (size_t length = whole > width ? width : 0; length > 0; length--)
        if (comment[length] == ' ' && comment[length - 1] != ',')
            return length;
    return whole;
}

void writer_comment(Writer *writer, const char *comment) {
    const size_t indent = strlen(writer->output.indent);
    const size_t width =
        indent + NARROWEST_COMMENT < COMMENT_WIDTH ? COMMENT_WIDTH - indent : NARROWEST_COMMENT;
    while (comment && *comment) {
        const size_t length = first_line_length(comment, width);
        writer_line(writer);
        writer_text(writer, string_format(writer->output.cx, "// %.*s", (int)length, comment));
        writer_line(writer);
        comment += length + (comment[length] == ' ');
    }
}

bool writer_claim_comment(Writer *writer, const char *comment) {
    if (!comment || map_has(&writer->comments, comment))
        return false;
    map_put(writer->output.cx, &writer->comments, comment, writer);
    return true;
}

void writer_soft_break(Writer *writer) {
    output_soft_break(writer_flush(writer));
}

void writer_line(Writer *writer) {
    output_start_line(writer_flush(writer), writer->output.indent);
}

Replacement writer_begin_replacement(Writer *writer, Span place) {
    end_run(writer);
    return expansion_begin_replacement(&writer->expansion, place);
}

void writer_end_replacement(Writer *writer, const Replacement *replacement) {
    end_run(writer);
    expansion_end_replacement(&writer->expansion, replacement);
}
