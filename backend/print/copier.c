// Copies text line by line, and keeps count of the conditionals that it has passed on.
#include "backend/print/copier.h"

#include <inttypes.h>

#include "backend/diff/outline.h"
#include "backend/print/gap.h"

static const TokenStream *stream_of(const Copier *copier) {
    return copier->output->cx->tokens;
}

const char *shift_apply(Context *cx, Shift shift, const char *indent) {
    if (strcmp(shift.from, shift.to) == 0 || !string_starts_with(indent, shift.from))
        return indent;
    return string_format(cx, "%s%s", shift.to, indent + strlen(shift.from));
}

static bool is_conditional(const Directive *directive) {
    return directive->kind <= DIRECTIVE_ENDIF;
}

// A line that continues a spliced one may be in the middle of a token, and is left alone.
static bool starts_shiftable_line(const char *file, const char *at) {
    if (at == file || (at[-1] != '\n' && (at[-1] != '\r' || *at == '\n')))
        return false;
    const char *end = at - 1 > file && at[-1] == '\n' && at[-2] == '\r' ? at - 2 : at - 1;
    const char first = at[strspn(at, " \t")];
    return (end == file || end[-1] != '\\') && first != '\n' && first != '\r';
}

static void copy_code(Copier *copier, Extent extent, Shift shift) {
    Output *output = copier->output;
    const char *at = gap_bytes(stream_of(copier), extent.begin),
               *end = gap_bytes(stream_of(copier), extent.end);
    if (strcmp(shift.from, shift.to) == 0) {
        output_put(output, at, (size_t)(end - at));
        return;
    }
    const size_t from_length = strlen(shift.from);
    for (bool is_first = true; at < end; is_first = false) {
        if ((!is_first || output_line_is_empty(output)) &&
            starts_shiftable_line(stream_of(copier)->main->bytes, at) &&
            from_length <= (size_t)(end - at) && memcmp(at, shift.from, from_length) == 0) {
            output_start_line(output, shift.to);
            at += from_length;
        }
        const char *line_end = at;
        while (line_end < end && *line_end != '\n' && (*line_end != '\r' || line_end[1] == '\n'))
            line_end++;
        line_end += line_end < end;
        if (is_first)
            output_put(output, at, (size_t)(line_end - at));
        else
            text_append(output->cx, &output->text, at, (size_t)(line_end - at));
        at = line_end;
    }
}

static void copy_directive(Copier *copier, uint32_t index, Location end) {
    Output *output = copier->output;
    const Directive *directive = &stream_of(copier)->directives.items[index];
    if (directive->kind == DIRECTIVE_DEFINE && copier->drops_definitions)
        return;
    if (is_conditional(directive)) {
        if (copier->drops_all ||
            map_has(&copier->dropped, &stream_of(copier)->directives.items[directive->group]))
            return;
        const size_t at = output->text.length;
        VECTOR_PUSH(output->cx, &copier->copied,
                    (CopiedDirective){index, at, at + (end - directive->begin)});
    }
    text_append(output->cx, &output->text, gap_bytes(stream_of(copier), directive->begin),
                end - directive->begin);
}

static void copy_with_directives(Copier *copier, Extent extent, Shift shift) {
    const TokenStream *stream = stream_of(copier);
    for (uint32_t i = gap_first_directive(stream, extent.begin); i < stream->directives.count;
         i++) {
        const Directive *directive = &stream->directives.items[i];
        if (directive->begin >= extent.end)
            break;
        copy_code(copier, (Extent){extent.begin, directive->begin}, shift);
        extent.begin = directive->resume < extent.end ? directive->resume : extent.end;
        copy_directive(copier, i, extent.begin);
    }
    copy_code(copier, extent, shift);
}

static void put_pins(Copier *copier) {
    output_lines(copier->output, copier->pins.text);
    copier->pins.text = NULL;
}

// The first mark within an extent, or NULL.
static const LineMark *mark_within(const Copier *copier, Extent extent) {
    const LineMarks *marks = &copier->marks;
    size_t low = 0;
    for (size_t high = marks->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (marks->items[middle].location < extent.begin)
            low = middle + 1;
        else
            high = middle;
    }
    return low < marks->count && marks->items[low].location < extent.end ? &marks->items[low]
                                                                         : NULL;
}

static void put_mark(Output *output, const LineMark *mark) {
    output_start_line(output, "");
    text_printf(output->cx, &output->text, "#line %" PRId64 "%s", mark->line,
                output->layout.line_end);
}

void copier_copy(Copier *copier, Extent extent, Shift shift) {
    const Extent replaced = copier->pins.replaced;
    output_set_copied(copier->output, extent, true);
    if (copier->pins.text && extent.begin <= replaced.begin && replaced.end <= extent.end) {
        copy_with_directives(copier, (Extent){extent.begin, replaced.begin}, shift);
        put_pins(copier);
        extent.begin = replaced.end;
    }
    for (const LineMark *mark = mark_within(copier, extent); mark;
         mark = mark_within(copier, (Extent){extent.begin + 1, extent.end})) {
        copy_with_directives(copier, (Extent){extent.begin, mark->location}, shift);
        put_mark(copier->output, mark);
        extent.begin = mark->location;
    }
    copy_with_directives(copier, extent, shift);
}

Location copier_past_directives(const Copier *copier, Extent extent) {
    const TokenStream *stream = stream_of(copier);
    const uint32_t past = gap_first_directive(stream, extent.end);
    const Directive *last = past ? &stream->directives.items[past - 1] : NULL;
    return last && last->begin >= extent.begin ? last->resume : extent.begin;
}

void copier_reset(Copier *copier, bool drops_all) {
    copier->drops_all = drops_all;
    copier->dropped = (Map){0};
    copier->copied.count = 0;
}

// The next directive of the same conditional before `past`, or `past`.
static uint32_t next_in_group(const Directive *directives, uint32_t index, uint32_t past) {
    for (uint32_t next = index + 1; next < past; next++)
        if (is_conditional(&directives[next]) && directives[next].group == directives[index].group)
            return next;
    return past;
}

static bool closes_before(const Directive *directives, uint32_t index, uint32_t past) {
    while (index < past && directives[index].kind != DIRECTIVE_ENDIF)
        index = next_in_group(directives, index, past);
    return index < past;
}

static bool has_whole_blocks(const char *bytes, size_t length) {
    const Text text = {.bytes = (char *)bytes, .length = length};
    int depth = 0;
    for (Lexeme lexeme = {0}; lexeme.end < length && depth >= 0;) {
        lexeme = outline_lexeme(&text, lexeme.end);
        depth += (bytes[lexeme.begin] == '{') - (bytes[lexeme.begin] == '}');
    }
    return depth == 0;
}

// Whether the branch between two directives has come to end one block and start another.
static bool now_straddles(const Copier *copier, const CopiedDirective *first,
                          const CopiedDirective *next) {
    const TokenStream *stream = stream_of(copier);
    const Location begin = stream->directives.items[first->index].resume;
    return first->end < next->begin &&
           !has_whole_blocks(copier->output->text.bytes + first->end, next->begin - first->end) &&
           has_whole_blocks(gap_bytes(stream, begin),
                            stream->directives.items[next->index].begin - begin);
}

// Follows the copied directives as a preprocessor would, and drops each conditional that is not
// copied whole, in order and properly nested. Those that open before the function's text or close
// after it cannot be judged here; the check of the output sees to them.
bool copier_check_function(Copier *copier, Extent extent) {
    Context *cx = copier->output->cx;
    const Directive *directives = stream_of(copier)->directives.items;
    const uint32_t first = gap_first_directive(stream_of(copier), extent.begin);
    const uint32_t past = gap_first_directive(stream_of(copier), extent.end);
    VECTOR(const CopiedDirective *) open = {0}; // the last directive seen of each
    VECTOR(uint32_t) broken = {0};              // their groups
    FOR_EACH (copy, &copier->copied) {
        const Directive *directive = &directives[copy->index];
        const bool continues = open.count && next_in_group(directives, VECTOR_LAST(&open)->index,
                                                           copy->index + 1) == copy->index;
        if (continues && now_straddles(copier, VECTOR_LAST(&open), copy) &&
            closes_before(directives, copy->index, past))
            VECTOR_PUSH(cx, &broken, directive->group);
        if (directive->kind == DIRECTIVE_IF)
            VECTOR_PUSH(cx, &open, copy);
        else if (continues && directive->kind == DIRECTIVE_ELSE)
            VECTOR_LAST(&open) = copy;
        else if (continues)
            open.count--;
        else if (directive->group >= first)
            VECTOR_PUSH(cx, &broken, directive->group);
    }
    FOR_EACH (copy, &open)
        if (closes_before(directives, (*copy)->index, past))
            VECTOR_PUSH(cx, &broken, directives[(*copy)->index].group);
    FOR_EACH (group, &broken)
        map_add(cx, &copier->dropped, &directives[*group]);
    copier->copied.count = 0;
    return broken.count == 0;
}
