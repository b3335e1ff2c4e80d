// Prints the unit: the old declarations in their places, and added functions between them.
#include "backend/print/printer.h"

#include <string.h>

#include "backend/print/tree.h"
#include "frontend/options.h"
#include "frontend/tree/symbol.h"

static void print_once(Writer *writer, const Node *function, bool is_added) {
    writer->function++;
    writer->comments = (Map){0};
    if (is_added || (function->flags & NODE_FRESH))
        print_node(writer, function);
    else
        print_in_place(writer, function);
}

// Prints a function until the conditionals in it come out whole.
static void print_whole(Writer *writer, const Node *function, bool is_added) {
    const Span span = function->span;
    const Extent extent = span.first ? (Extent){token_extent(writer->stream, span.first).begin,
                                                token_extent(writer->stream, span.last).end}
                                     : (Extent){0};
    Output *output = writer_flush(writer);
    for (const size_t start = output->text.length;; output_truncate(output, start)) {
        output_set_copied(output, extent, false);
        print_once(writer, function, is_added);
        writer_flush(writer);
        if (copier_check_function(&writer->copier, extent))
            return;
    }
}

// Prints it once more if comments or definitions turn out to have lost their places.
static void print_function(Writer *writer, const Node *function, bool is_added) {
    // A macro that makes several functions stays in the run, and holds no directive.
    if (!is_added && (expansion_continues(writer->stream, function->span.first) ||
                      expansion_continues(writer->stream, function->span.last + 1))) {
        print_once(writer, function, false);
        return;
    }
    const size_t start = writer_flush(writer)->text.length;
    copier_reset(&writer->copier, is_added);
    print_whole(writer, function, is_added);
    writer->trivia = trivia_find(&writer->output, function);
    if (writer->trivia.entries) {
        output_truncate(&writer->output, start);
        print_whole(writer, function, is_added);
    }
    writer->trivia = (Map){0};
    copier_reset(&writer->copier, false);
}

// `next` is the first token that has not been printed.
static void print_added(Writer *writer, const Node *function, const char *note, uint32_t next) {
    // A kernel goes right after its original; a helper goes before its user, and needs what that
    // does.
    const bool is_kernel = function->symbol->is_kernel;
    if (is_kernel)
        writer_tail(writer, next);
    else
        writer_gap_preamble(writer, next);
    const bool has_printed_tail = writer->tails[next] == writer->function;
    output_blank_line(writer_flush(writer));
    writer_comment(writer, note);
    writer->copier.drops_definitions = is_kernel;
    print_function(writer, function, true);
    writer->copier.drops_definitions = false;
    if (has_printed_tail)
        writer->tails[next] = writer->function;
    if (is_kernel)
        writer->output.line_is_closed = true;
    else
        output_blank_line(&writer->output);
}

// `next` is the first token that has not been printed.
static void print_pins(Writer *writer, const InnerBlock *block, uint32_t next) {
    if (block->is_below)
        writer_tail(writer, next);
    else
        writer_gap_preamble(writer, next);
    Output *output = writer_flush(writer);
    output_blank_line(output);
    output_lines(output, block->text);
    if (!block->is_below)
        output_blank_line(output);
}

// A helper that was added for a function comes after that function's pins.
static uint32_t first_token_from(const Node *child) {
    while ((child->flags & NODE_ADDED) && !child->symbol->is_kernel)
        child = child->parent->children[node_index(child) + 1];
    return child->flags & NODE_ADDED ? 0 : child->span.first;
}

// Constants in the place of variables draw warnings that the source did not, as for `t[3]` under a
// test that never holds. So does a pin, of a value that only an #if has computed.
static const char QUIET[] =
    "// clopt: rewritten code may draw new warnings, which -Werror would refuse.\n"
    "#pragma clang diagnostic ignored \"-Weverything\"\n";

typedef struct Warnings {
    Context *cx;
    size_t next_pragma;
    bool are_quiet; // until the file's next pragma about them, which may be a `pop`
} Warnings;

// Whether QUIET is due above a token. If so, it counts as printed.
static bool claim_quiet(Warnings *warnings, uint32_t token) {
    const Context *cx = warnings->cx;
    for (; warnings->next_pragma < cx->tokens->pragmas.count; warnings->next_pragma++) {
        const Pragma *pragma = &cx->tokens->pragmas.items[warnings->next_pragma];
        if (pragma->before > token)
            break;
        if (strstr(pragma->text, "diagnostic"))
            warnings->are_quiet = strstr(QUIET, pragma->text) != NULL;
    }
    const bool was_quiet = warnings->are_quiet;
    warnings->are_quiet = true;
    return !was_quiet && cx->options->warnings_are_errors && !cx->options->no_warnings;
}

static const char *quieted(Warnings *warnings, uint32_t token, const char *pins) {
    return pins && claim_quiet(warnings, token) ? string_format(warnings->cx, "%s%s", QUIET, pins)
                                                : pins;
}

Text print_unit(Context *cx, const PrintOptions *options) {
    Warnings warnings = {.cx = cx};
    PinBlocks pins = options->pins;
    pins.top.text = quieted(&warnings, 0, pins.top.text);
    Writer *writer = writer_create(cx, pins, options->edit_arguments);
    uint32_t next = 1;
    size_t block = 0;
    FOR_EACH_CHILD (child, cx->unit) {
        const uint32_t first = first_token_from(child);
        while (block < pins.inner.count && pins.inner.items[block].token <= first) {
            InnerBlock inner = pins.inner.items[block++];
            inner.text = quieted(&warnings, inner.token, inner.text);
            print_pins(writer, &inner, next);
        }
        // A variant stands right below its original, ahead of the directives that follow that.
        if ((child->flags & (NODE_ADDED | NODE_DIRTY | NODE_FRESH)) &&
            !expansion_continues(writer->stream, next) &&
            claim_quiet(&warnings, first ? first : next - 1))
            print_pins(writer, &(InnerBlock){.is_below = !first, .text = QUIET}, next);
        const char *note = map_get(&options->notes, child);
        if (child->flags & NODE_ADDED) {
            print_added(writer, child, note, next);
            continue;
        }
        const Extent *outdated = map_get(&options->outdated_notes, child);
        if (outdated)
            writer_gap_without(writer, next, *outdated);
        else
            writer_gap(writer, next);
        writer_comment(writer, note);
        if (child->flags & (NODE_DIRTY | NODE_FRESH))
            print_function(writer, child, false);
        else
            writer_tokens(writer, child->span);
        next = child->span.last + 1;
    }
    while (block < pins.inner.count)
        print_pins(writer, &pins.inner.items[block++], next);
    writer_gap(writer, next);
    return output_finish(writer_flush(writer));
}
