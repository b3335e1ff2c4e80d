// A function that expands __LINE__ is never rewritten, so it is enough to set the numbers right
// again after each one that is. A #line counts only if its branch is taken, so each conditional
// around it needs another after its #else and its #endif.
#include "backend/print/numbering.h"

#include <stdlib.h>

#include "backend/print/expansion.h"
#include "backend/print/gap.h"
#include "frontend/preprocess/scan.h"
#include "frontend/tree/symbol.h"

// Goes through the main file once.
typedef struct Numbering {
    Context *cx;
    LineMarks marks;
    Location last_place; // that needed a mark
    uint32_t directive;  // the next one to read
    int64_t offset;      // that the file's own #line has given the numbers
} Numbering;

bool numbering_matters(Context *cx) {
    return name_of(cx, "__LINE__")->is_written;
}

int64_t numbering_read(const Token *words, size_t count) {
    const size_t at = count > 0 && name_is(words[0].name, "line");
    return at < count && words[at].kind == TOKEN_NUMBER ? strtoll(words[at].name->text, NULL, 10)
                                                        : -1;
}

static void add_mark(Numbering *numbering, Location location) {
    Context *cx = numbering->cx;
    const char *rest = gap_bytes(cx->tokens, location);
    rest += strspn(rest, " \t\r\n");
    numbering->last_place = location;
    if (*rest && !string_starts_with(rest, "#line "))
        VECTOR_PUSH(cx, &numbering->marks,
                    (LineMark){location, source_position(cx, location).line + numbering->offset});
}

static void read_directive(Numbering *numbering, const Directive *directive) {
    Context *cx = numbering->cx;
    const TokenStream *stream = cx->tokens;
    if (directive->kind == DIRECTIVE_OTHER) {
        const Tokens words = scan_string(cx, string_copy(cx, gap_bytes(stream, directive->begin),
                                                         directive->end - directive->begin));
        const int64_t line = numbering_read(words.items + 1, words.count - 1);
        if (line >= 0)
            numbering->offset = line - source_position(cx, directive->end).line;
    } else if ((directive->kind == DIRECTIVE_ELSE || directive->kind == DIRECTIVE_ENDIF) &&
               stream->directives.items[directive->group].begin < numbering->last_place) {
        add_mark(numbering, directive->end);
    }
}

static void advance(Numbering *numbering, Location location) {
    const TokenStream *stream = numbering->cx->tokens;
    while (numbering->directive < gap_first_directive(stream, location))
        read_directive(numbering, &stream->directives.items[numbering->directive++]);
}

static void mark(Numbering *numbering, Location location) {
    advance(numbering, location);
    if (location > numbering->last_place)
        add_mark(numbering, location);
}

// The start of the next line; or, if more code follows on this one, the start of that.
static Location place_after(const TokenStream *stream, uint32_t last) {
    uint32_t next = last + 1;
    while (expansion_continues(stream, next) ||
           (stream->tokens.items[next].flags & TOKEN_IN_HEADER))
        next++;
    const Extent gap = gap_before(stream, next);
    const Location end = gap_tail_end(stream, gap);
    return end < gap.end ? gap_past_line_end(stream, end) : gap.end;
}

LineMarks numbering_plan(Context *cx, const PinBlocks *pins) {
    Numbering numbering = {.cx = cx};
    if (!numbering_matters(cx))
        return numbering.marks;
    if (pins->top.text)
        mark(&numbering, pins->top.replaced.end);
    uint32_t last = 0;
    size_t blocks = 0;
    FOR_EACH_CHILD (child, cx->unit) {
        const bool is_added = child->flags & NODE_ADDED;
        last = is_added ? last : child->span.last;
        const size_t earlier_blocks = blocks;
        while (blocks < pins->inner.count && pins->inner.items[blocks].token <= last)
            blocks++;
        // An added kernel follows its original, and an added helper precedes a changed function.
        if (blocks > earlier_blocks ||
            (is_added ? child->symbol->is_kernel : child->flags & (NODE_DIRTY | NODE_FRESH)))
            mark(&numbering, place_after(cx->tokens, last));
    }
    advance(&numbering, cx->tokens->main->base + cx->tokens->main->length);
    return numbering.marks;
}
