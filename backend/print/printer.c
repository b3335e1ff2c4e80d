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
// test that never holds.
static const InnerBlock QUIET = {
    .text = "// clopt: rewritten code may draw new warnings, which -Werror would refuse.\n"
            "#pragma clang diagnostic ignored \"-Weverything\"\n"};

static bool must_quiet_warnings(const Context *cx) {
    return cx->options->warnings_are_errors && !cx->options->no_warnings &&
           !strstr(cx->tokens->main->bytes, "clang diagnostic ignored \"-Weverything\"");
}

Text print_unit(Context *cx, const PrintOptions *options) {
    Writer *writer = writer_create(cx, options->pins, options->edit_arguments);
    const PinBlocks *pins = &options->pins;
    uint32_t next = 1;
    size_t block = 0;
    bool must_quiet = must_quiet_warnings(cx);
    FOR_EACH_CHILD (child, cx->unit) {
        while (block < pins->inner.count &&
               pins->inner.items[block].token <= first_token_from(child))
            print_pins(writer, &pins->inner.items[block++], next);
        if (must_quiet && (child->flags & (NODE_ADDED | NODE_DIRTY | NODE_FRESH)) &&
            !expansion_continues(writer->stream, next)) {
            print_pins(writer, &QUIET, next);
            must_quiet = false;
        }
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
    while (block < pins->inner.count)
        print_pins(writer, &pins->inner.items[block++], next);
    writer_gap(writer, next);
    return output_finish(writer_flush(writer));
}
