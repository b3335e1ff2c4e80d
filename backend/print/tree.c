// Prints a node from its original text, as far as that still holds. A clean node is its tokens. A
// dirty one is the tokens and gaps around its children, each printed in its old place. A block
// whose statements have come and gone keeps the gaps between old neighbours, and moves comments
// with their statements.
#include "backend/print/tree.h"

#include "backend/print/grouping.h"

static const Token *token_at(const Writer *writer, uint32_t index) {
    return &writer->stream->tokens.items[index];
}

// Code that was inlined from a header is spelled anew, since the header's macros may be gone.
static bool has_text(const Writer *writer, const Node *node) {
    return !(node->flags & NODE_FRESH) &&
           !(token_at(writer, node->span.first)->flags & TOKEN_IN_HEADER);
}

static uint32_t place_count(const Node *node) {
    return node->places ? node->places->count : node->count;
}

static Span place_of(const Node *node, uint32_t index) {
    if (node->places)
        return node->places->spans[index];
    return node->children[index] ? node->children[index]->span : (Span){0};
}

static bool stands_at(const Node *child, Span place) {
    return !(child->flags & NODE_FRESH) && child->span.first == place.first &&
           child->span.last == place.last;
}

static bool is_one_liner(const Node *statement) {
    switch (statement->kind) {
    case NODE_EXPRESSION:
    case NODE_DECLARATION:
    case NODE_EMPTY:
    case NODE_RETURN:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_GOTO:
        return true;
    default:
        return false;
    }
}

const char *print_indent(Writer *writer) {
    Output *output = &writer->output;
    const char *outer = output->indent;
    output->indent = string_format(output->cx, "%s%s", outer, output->layout.indent_unit);
    return outer;
}

// Whether the text around a statement's place suits the statement that is there now.
static bool statement_fits(const Writer *writer, const Node *parent, uint32_t index) {
    const Node *child = parent->children[index];
    const Span place = place_of(parent, index);
    if (grouping_needs_braces(parent, index) || (child->comment && child->kind != NODE_BLOCK))
        return false;
    if (stands_at(child, place))
        return true;
    const Name *opening = token_at(writer, place.first)->name;
    if (child->kind == NODE_BLOCK || name_is(opening, "{"))
        return child->kind == NODE_BLOCK && name_is(opening, "{");
    if (parent->kind == NODE_IF && index == IF_ELSE && name_is(opening, "if"))
        return child->kind == NODE_IF;
    return is_one_liner(child) || writer_gap_breaks_line(writer, place.first);
}

// With `x + lane` in place of its x, the author's `x-1` would read as `x + lane-1`.
static bool would_misgroup(const Writer *writer, const Node *node) {
    if (node->kind != NODE_BINARY || node->op == OP_COMMA)
        return false;
    const Token *symbol = token_at(writer, place_of(node, LEFT).last + 1);
    if (symbol->site || (symbol->flags & (TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE)))
        return false;
    FOR_EACH_CHILD (operand, node) {
        if (operand->kind != NODE_BINARY || grouping_needs_parentheses(node, node_index(operand)))
            continue;
        if ((operand->flags & NODE_FRESH) ||
            ((operand->flags & NODE_DIRTY) && would_misgroup(writer, operand)))
            return true;
    }
    return false;
}

static bool keeps_shape(const Writer *writer, const Node *node) {
    if (place_count(node) != node->count || would_misgroup(writer, node))
        return false;
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *child = node->children[i];
        if (!child != !place_of(node, i).first)
            return false;
        if (child && node_is_statement(child) && node->kind != NODE_MEMBERS &&
            !statement_fits(writer, node, i))
            return false;
    }
    return true;
}

// As the `then` of an `if` is, once it stands for the whole: the line's comment was about the
// `else`.
static bool is_early_part_of(const Writer *writer, const Node *child, Span place) {
    return node_is_statement(child) && has_text(writer, child) && place.first < child->span.first &&
           child->span.last < place.last && name_is(token_at(writer, place.last)->name, ";") &&
           writer_gap_breaks_line(writer, child->span.last + 1);
}

static void print_at_place(Writer *writer, const Node *parent, uint32_t index, Span place) {
    const Node *child = parent->children[index];
    const char *outer = writer->output.indent;
    if (node_is_statement(child) && writer_gap_breaks_line(writer, place.first))
        writer->output.indent = writer_new_indent(writer, place.first);
    if (stands_at(child, place)) {
        print_in_place(writer, child);
    } else {
        if (token_at(writer, place.first)->kind == TOKEN_LOOP_PRAGMA &&
            writer_gap_breaks_line(writer, place.first))
            writer_line(writer);
        const Replacement replacement = writer_begin_replacement(writer, place);
        print_child(writer, parent, index);
        writer_end_replacement(writer, &replacement);
        if (is_early_part_of(writer, child, place))
            writer_swap_tail(writer, place.last + 1, child->span.last + 1);
    }
    writer->output.indent = outer;
}

static void print_own_tokens(Writer *writer, const Node *node, Span span) {
    if (span.first > span.last)
        return;
    if (span.first > node->span.first)
        writer_gap(writer, span.first);
    writer_tokens(writer, span);
}

static void print_around_children(Writer *writer, const Node *node) {
    uint32_t next = node->span.first;
    for (uint32_t i = 0; i < node->count; i++) {
        if (!node->children[i])
            continue;
        const Span place = place_of(node, i);
        print_own_tokens(writer, node, (Span){next, place.first - 1});
        if (place.first > node->span.first)
            writer_gap(writer, place.first);
        print_at_place(writer, node, i, place);
        next = place.last + 1;
    }
    print_own_tokens(writer, node, (Span){next, node->span.last});
}

// Statement lists

void print_on_own_line(Writer *writer, const Node *statement) {
    const Trivia *trivia = map_get(&writer->trivia, statement);
    const bool shows_comment = writer_claim_comment(writer, statement->comment);
    if (shows_comment && statement->parent->kind == NODE_BLOCK)
        output_blank_line(writer_flush(writer));
    writer_head_with(writer, statement->span.first, trivia ? &trivia->above : &(Extents){0});
    if (shows_comment)
        writer_comment(writer, statement->comment);
    writer_line(writer);
    print_node(writer, statement);
}

static uint32_t token_after(const Node *statement) {
    return statement->span.first ? statement->span.last + 1 : 0;
}

static void print_trivia_below(Writer *writer, const Node *statement) {
    const Trivia *trivia = map_get(&writer->trivia, statement);
    if (trivia && trivia->below.count)
        writer_tail_with(writer, token_after(statement), &trivia->below);
}

// One macro may stand for several statements, or be followed by a needless semicolon. It stays
// whole while they stay together.
static bool share_invocation(const Writer *writer, const Node *previous, const Node *next) {
    return previous && has_text(writer, previous) && has_text(writer, next) &&
           token_after(previous) == next->span.first &&
           (next->kind == NODE_EMPTY || expansion_continues(writer->stream, next->span.first));
}

void print_braced(Writer *writer, Node *const *statements, uint32_t count, Span origin) {
    const bool was_block = origin.first && name_is(token_at(writer, origin.first)->name, "{");
    writer_text(writer, "{");
    writer_tail(writer, was_block ? origin.first + 1 : 0);
    const char *outer = print_indent(writer);
    for (uint32_t i = 0; i < count; i++) {
        const Node *previous = i ? statements[i - 1] : NULL;
        if (share_invocation(writer, previous, statements[i])) {
            writer_gap(writer, statements[i]->span.first);
            print_node(writer, statements[i]);
        } else {
            writer_tail(writer, previous ? token_after(previous) : 0);
            print_on_own_line(writer, statements[i]);
        }
        print_trivia_below(writer, statements[i]);
    }
    writer_tail(writer, count ? token_after(statements[count - 1]) : 0);
    writer_head(writer, was_block ? origin.last : 0);
    writer->output.indent = outer;
    writer_line(writer);
    writer_text(writer, "}");
}

// A parsed block whose statements are being printed.
typedef struct Listing {
    const Node *block;
    bool is_reshaped; // so that statements which shared a line can no longer do so
    bool *is_taken;   // for each place, whether some statement stands for it
    uint32_t passed;  // the places before this one have been dealt with
    uint32_t next;    // the token after the last statement printed
} Listing;

// The place that starts with a token; the count of places if there is none.
static uint32_t find_place(const Node *block, uint32_t token) {
    uint32_t low = 0, high = place_count(block);
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (place_of(block, middle).first < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low < place_count(block) && place_of(block, low).first == token ? low
                                                                           : place_count(block);
}

static Listing survey(Context *cx, const Node *block) {
    Listing listing = {block, place_count(block) != block->count,
                       NEW_ARRAY(cx, bool, place_count(block) + 1), 0, block->span.first + 1};
    for (uint32_t i = 0; i < block->count; i++) {
        const Node *child = block->children[i];
        const uint32_t place = find_place(block, child->span.first);
        listing.is_taken[place] = true;
        listing.is_reshaped |=
            place != i || child->comment || ((child->flags & NODE_FRESH) && !is_one_liner(child));
    }
    return listing;
}

static bool keeps_gap(const Writer *writer, const Listing *listing, uint32_t before) {
    return before == listing->next &&
           (!listing->is_reshaped || writer_gap_breaks_line(writer, before));
}

// What stood above a statement that is gone may be about the code after it, and stays.
static void print_orphaned_comments(Writer *writer, Listing *listing, uint32_t until) {
    const Node *block = listing->block;
    if (until > block->span.last)
        return;
    for (; listing->passed < place_count(block); listing->passed++) {
        const Span place = place_of(block, listing->passed);
        if (place.first > until)
            return;
        if (!listing->is_taken[listing->passed])
            writer_head(writer, place.first);
    }
}

// Statements line up with the old one whose place holds `token`, or else with the one before.
static void align_with_place(Writer *writer, const Listing *listing, uint32_t token) {
    const Node *block = listing->block;
    for (uint32_t i = listing->passed; i < place_count(block) && token < block->span.last; i++) {
        const Span place = place_of(block, i);
        if (place.first > token)
            return;
        if (token <= place.last && writer_gap_breaks_line(writer, place.first))
            writer->output.indent = writer_new_indent(writer, place.first);
    }
}

static void print_listed(Writer *writer, Listing *listing, uint32_t index) {
    const Node *block = listing->block, *child = block->children[index];
    const uint32_t first = child->span.first, place = find_place(block, first);
    const bool has_place = place < place_count(block);
    const bool is_hinted = has_place && token_at(writer, first)->kind == TOKEN_LOOP_PRAGMA;
    align_with_place(writer, listing, first);
    if (share_invocation(writer, index ? block->children[index - 1] : NULL, child) ||
        (has_place && keeps_gap(writer, listing, first) && !map_has(&writer->trivia, child) &&
         !child->comment && (!is_hinted || has_text(writer, child)))) {
        writer_gap(writer, first);
        print_orphaned_comments(writer, listing, first);
        if (has_place)
            print_at_place(writer, block, index, place_of(block, place));
        else
            print_node(writer, child);
    } else {
        writer_tail(writer, listing->next);
        print_orphaned_comments(writer, listing, first);
        print_on_own_line(writer, child);
    }
    print_trivia_below(writer, child);
    listing->next = token_after(child);
}

static void print_parsed_block(Writer *writer, const Node *block) {
    Listing listing = survey(writer->output.cx, block);
    const uint32_t closing = block->span.last;
    writer_tokens(writer, (Span){block->span.first, block->span.first});
    const char *outer = print_indent(writer);
    align_with_place(writer, &listing, block->span.first + 1);
    for (uint32_t i = 0; i < block->count; i++)
        print_listed(writer, &listing, i);
    if (keeps_gap(writer, &listing, closing)) {
        writer->output.indent = outer;
        writer_gap(writer, closing);
    } else {
        writer_tail(writer, listing.next);
        print_orphaned_comments(writer, &listing, closing);
        writer_head(writer, closing);
        writer->output.indent = outer;
        writer_line(writer);
    }
    writer_tokens(writer, (Span){closing, closing});
}

void print_in_place(Writer *writer, const Node *node) {
    if (!(node->flags & NODE_DIRTY))
        writer_tokens(writer, node->span);
    else if (node->kind == NODE_BLOCK)
        print_parsed_block(writer, node);
    else if (keeps_shape(writer, node))
        print_around_children(writer, node);
    else
        format_node(writer, node);
}

void print_node(Writer *writer, const Node *node) {
    if (!has_text(writer, node)) {
        format_node(writer, node);
        return;
    }
    const Shift outer = writer->shift;
    const Node *hints = node_is_loop(node) ? node->children[LOOP_HINTS] : NULL;
    const bool is_hinted = hints && hints->span.first == node->span.first;
    const uint32_t anchor = is_hinted ? hints->span.last + 1 : node->span.first;
    writer->shift = (Shift){writer_old_indent(writer, anchor), writer->output.indent};
    print_in_place(writer, node);
    writer->shift = outer;
}

void print_child(Writer *writer, const Node *parent, uint32_t index) {
    const bool is_grouped = grouping_needs_parentheses(parent, index);
    if (is_grouped)
        writer_text(writer, "(");
    print_node(writer, parent->children[index]);
    if (is_grouped)
        writer_text(writer, ")");
}
