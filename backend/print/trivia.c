// A comment is about its statement, or about the block whose brace it stands by. It stays if any of
// that code does, in whatever form, and goes with code that is dead:
//
//     if (1) { // the usual case             // the usual case
//         s += a[2 /* rows */ * 4];    ->    /* rows */
//     } else { // never                      s += a[8];
//         s = 0;
//     }
//
// A #define or #undef always stays, since other options may reach code that needs it.
#include "backend/print/trivia.h"

#include "backend/print/expansion.h"
#include "backend/print/gap.h"
#include "frontend/preprocess/scan.h"

// What is known of one token of the function's body.
typedef struct Surroundings {
    Span statement;           // up to its `;`, or through the braces that it opens or closes
    uint32_t block_end;       // the `}` of the innermost braces around it
    const Node *first, *last; // the statements that now hold a node which starts with it
    uint32_t next_held, previous_held; // the nearest tokens that have those; 0 if none
} Surroundings;

typedef struct Search {
    Context *cx;
    const Output *output;
    const Node *body;
    Surroundings *tokens; // from the body's `{` on; worked out when something is found missing
    Map trivia;
} Search;

static Surroundings *around(const Search *search, uint32_t token) {
    return &search->tokens[token - search->body->span.first];
}

// Returns the `}` that ends the statements which start at `first`.
static uint32_t outline_block(const Search *search, uint32_t first) {
    const Token *tokens = search->cx->tokens->tokens.items;
    uint32_t at = first;
    for (uint32_t start = first, depth = 0; !token_is(&tokens[at], '}'); at++) {
        depth += token_is(&tokens[at], '(');
        depth -= token_is(&tokens[at], ')');
        const uint32_t own_end = at;
        if (token_is(&tokens[at], '{'))
            at = outline_block(search, at + 1);
        else if ((depth > 0 || !token_is(&tokens[at], ';')) && !token_is(&tokens[at + 1], '}'))
            continue;
        for (uint32_t token = start; token <= own_end; token++)
            around(search, token)->statement = (Span){start, at};
        around(search, at)->statement = (Span){start, at};
        start = at + 1;
    }
    for (uint32_t token = first; token < at; token = around(search, token)->statement.last + 1)
        around(search, token)->block_end = at;
    return at;
}

static void find_holders(const Search *search) {
    const Span span = search->body->span;
    FOR_EACH_NODE (node, search->body) {
        if (node->span.first <= span.first || node->span.first >= span.last)
            continue;
        const Node *statement = node;
        while (statement != search->body && statement->parent->kind != NODE_BLOCK)
            statement = statement->parent;
        Surroundings *token = around(search, node->span.first);
        token->first = token->first ? token->first : statement;
        token->last = statement;
    }
    for (uint32_t token = span.first, held = 0; token <= span.last; token++)
        around(search, token)->previous_held = held = around(search, token)->first ? token : held;
    for (uint32_t token = span.last, held = 0; token >= span.first; token--)
        around(search, token)->next_held = held = around(search, token)->first ? token : held;
}

static void survey(Search *search) {
    const Span span = search->body->span;
    if (search->tokens)
        return;
    search->tokens = NEW_ARRAY(search->cx, Surroundings, span.last - span.first + 1);
    outline_block(search, span.first + 1);
    around(search, span.first)->statement = around(search, span.last)->statement = span;
    find_holders(search);
}

static Trivia *trivia_of(Search *search, const Node *statement) {
    Trivia *trivia = map_get(&search->trivia, statement);
    if (!trivia) {
        trivia = NEW(search->cx, Trivia);
        map_put(search->cx, &search->trivia, statement, trivia);
    }
    return trivia;
}

// Above the first statement that is left of `code`. Returns false if none is.
static bool put_above(Search *search, Span code, Extent text) {
    const uint32_t held = around(search, code.first)->next_held;
    if (!held || held > code.last)
        return false;
    Trivia *trivia = trivia_of(search, around(search, held)->first);
    VECTOR_PUSH(search->cx, &trivia->above, text);
    return true;
}

static void put_below(Search *search, Span code, Extent text) {
    const uint32_t held = around(search, code.last)->previous_held;
    if (held < code.first)
        return;
    const Node *statement = around(search, held)->last;
    for (const Node *outer = statement->parent; outer != search->body; outer = outer->parent)
        if (outer->parent->kind == NODE_BLOCK && code.first <= outer->span.first &&
            outer->span.last <= code.last)
            statement = outer;
    Trivia *trivia = trivia_of(search, statement);
    VECTOR_PUSH(search->cx, &trivia->below, text);
}

// `token` is the one before the comment if they share a line, else the one after it.
static void place_comment(Search *search, Extent comment, uint32_t token, bool is_on_own_line) {
    survey(search);
    const Token *spelled = &search->cx->tokens->tokens.items[token];
    const Surroundings *place = around(search, token);
    if (token_is(spelled, '}'))
        put_below(search, place->statement, comment);
    else if (token_is(spelled, '{'))
        put_above(search, (Span){token, place->statement.last}, comment);
    else if (is_on_own_line && place->block_end) // it may be about the statements that follow
        put_above(search, (Span){token, place->block_end}, comment);
    else
        put_above(search, place->statement, comment);
}

static void find_comments(Search *search, Extent text, uint32_t token, bool is_on_own_line) {
    const TokenStream *stream = search->cx->tokens;
    for (Extent comment; (comment = gap_first_comment(stream, text)).begin < text.end;
         text.begin = comment.end)
        if (!output_has_copied(search->output, comment.begin))
            place_comment(search, comment, token, is_on_own_line);
}

static void place_definition(Search *search, const Directive *directive, uint32_t token) {
    const Span body = search->body->span;
    const Extent line = {directive->begin, directive->end};
    survey(search);
    if (!put_above(search, (Span){token, body.last}, line))
        put_below(search, body, line);
}

static void search_gap(Search *search, uint32_t token) {
    const TokenStream *stream = search->cx->tokens;
    const Extent gap = gap_before(stream, token);
    Extent head = {gap_tail_end(stream, gap), gap.end};
    find_comments(search, (Extent){gap.begin, head.begin}, token - 1, false);
    if (head.begin == head.end)
        return;
    for (uint32_t i = gap_first_directive(stream, head.begin);
         i < stream->directives.count && stream->directives.items[i].begin < gap.end; i++) {
        const Directive *directive = &stream->directives.items[i];
        find_comments(search, (Extent){head.begin, directive->begin}, token, true);
        if (directive->kind == DIRECTIVE_DEFINE &&
            !output_has_copied(search->output, directive->begin))
            place_definition(search, directive, token);
        head.begin = directive->resume;
    }
    find_comments(search, head, token, true);
}

// Among a macro's arguments, unless a directive stands there too.
static void search_invocation(Search *search, uint32_t token) {
    const TokenStream *stream = search->cx->tokens;
    const Extent text = token_extent(stream, token);
    if (gap_first_directive(stream, text.begin) == gap_first_directive(stream, text.end))
        find_comments(search, text, token, false);
}

Map trivia_find(const Output *output, const Node *function) {
    const TokenStream *stream = output->cx->tokens;
    Search search = {output->cx, output, .body = function->children[FUNCTION_BODY]};
    const Span span = search.body->span;
    const Token *opening = &stream->tokens.items[span.first];
    if (!token_is(opening, '{') || (opening->flags & TOKEN_IN_HEADER))
        return search.trivia;
    for (uint32_t token = span.first + 1; token <= span.last; token++) {
        if (expansion_continues(stream, token))
            continue;
        search_gap(&search, token);
        if (stream->tokens.items[token].site)
            search_invocation(&search, token);
    }
    return search.trivia;
}
