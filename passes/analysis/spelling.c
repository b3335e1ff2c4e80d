// Answers from the tokens that a node spans, and the macro invocations that produced them.
#include "passes/analysis/spelling.h"

#include "frontend/options.h"

static const Token *token_at(const Context *cx, uint32_t index) {
    return &cx->tokens->tokens.items[index];
}

static bool is_in_place(const Context *cx, const Token *token) {
    const Site *site = &cx->tokens->sites.items[token->site];
    return !token->site || (site->begin <= token->location && token->location < site->end);
}

bool spelling_is_option(const Context *cx, const Name *macro) {
    FOR_EACH (option, &cx->options->macros)
        if (!option->undefine && strcspn(option->text, "=(") == macro->length &&
            string_starts_with(option->text, macro->text))
            return true;
    return false;
}

Spelling spelling_of(const Context *cx, const Node *node) {
    if ((node->flags & NODE_FRESH) || !node->span.first)
        return SPELLED_BY_PASS;
    const Token *token = token_at(cx, node->span.first);
    if (is_in_place(cx, token))
        return SPELLED_IN_PLACE;
    const Source *source = source_at(cx, token->location);
    const bool is_option = source && strcmp(source->path, "<command line>") == 0;
    return is_option ? SPELLED_IN_OPTION : SPELLED_IN_MACRO;
}

bool spelling_is_touched(const Node *node) {
    return node->flags & (NODE_FRESH | NODE_DIRTY);
}

bool spelling_is_new_here(const Node *node) {
    const Span around = node->parent->span;
    return spelling_is_touched(node) || (node->parent->places && (node->span.last < around.first ||
                                                                  node->span.first > around.last));
}

static bool is_from_site(const Context *cx, uint32_t index, uint32_t site) {
    uint32_t own = token_at(cx, index)->site;
    while (own && own != site)
        own = cx->tokens->sites.items[own].parent;
    return own != 0;
}

// Whether the span has all of each macro's expansion of whose body it has any.
static bool is_whole(const Context *cx, Span span) {
    if (!span.first || (!token_at(cx, span.first)->site && !token_at(cx, span.last)->site))
        return true;
    for (uint32_t index = span.first; index <= span.last; index++) {
        const Token *token = token_at(cx, index);
        if (!is_in_place(cx, token) && (is_from_site(cx, span.first - 1, token->site) ||
                                        is_from_site(cx, span.last + 1, token->site)))
            return false;
    }
    return true;
}

bool spelling_is_written_out(const Context *cx, const Node *node) {
    for (const Node *part = node; part;) {
        if ((part->flags & NODE_FRESH) && !is_whole(cx, part->span))
            return true;
        part = spelling_is_touched(part) ? node_next(node, part) : node_skip(node, part);
    }
    return false;
}

Node *spelling_bare(const Context *cx, Node *expression) {
    Node *bare = expression;
    for (Node *node = expression; node->kind == NODE_PAREN;) {
        node = node->children[OPERAND];
        if ((node->flags & NODE_FRESH) || is_whole(cx, node->span))
            bare = node;
    }
    return bare;
}

Node *spelling_enclosed(const Context *cx, Node *expression) {
    Node *enclosed = expression;
    for (Node *node = expression->parent; node_is(node, NODE_PAREN); node = node->parent)
        if (is_whole(cx, node->span))
            enclosed = node;
    return enclosed;
}

bool spelling_is_free(const Context *cx, const Node *node) {
    return (node->flags & NODE_FRESH) || is_whole(cx, node->span) ||
           spelling_enclosed(cx, (Node *)node) != node || spelling_is_written_out(cx, node);
}

const Name *spelling_macro(const Context *cx, const Node *node) {
    if (spelling_is_touched(node) || !node->span.first)
        return NULL;
    node = node_strip(node);
    const uint32_t site = token_at(cx, node->span.first)->site;
    if (!site || site != token_at(cx, node->span.last)->site)
        return NULL;
    while (node_is(node->parent, NODE_PAREN) && !spelling_is_touched(node->parent) &&
           token_at(cx, node->parent->span.first)->site == site)
        node = node->parent;
    const bool is_all = token_at(cx, node->span.first - 1)->site != site &&
                        token_at(cx, node->span.last + 1)->site != site;
    return is_all ? cx->tokens->sites.items[site].macro : NULL;
}
