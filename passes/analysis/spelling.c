// Answers from the tokens that a node spans, and the macro invocations that produced them.
#include "passes/analysis/spelling.h"

#include "frontend/options.h"

static const Token *token_at(const Context *cx, uint32_t index) {
    return &cx->tokens->tokens.items[index];
}

bool spelling_is_option(const Context *cx, const Name *macro) {
    FOR_EACH (option, &cx->options->macros)
        if (!option->undefine && strcspn(option->text, "=(") == macro->length &&
            string_starts_with(option->text, macro->text))
            return true;
    return false;
}

Spelling spelling_of(const Context *cx, const Node *leaf) {
    if ((leaf->flags & NODE_FRESH) || !leaf->span.first)
        return SPELLED_BY_PASS;
    const Token *token = token_at(cx, leaf->span.first);
    if (!token->site)
        return SPELLED_IN_PLACE;
    const Site *site = &cx->tokens->sites.items[token->site];
    if (site->begin <= token->location && token->location < site->end)
        return SPELLED_IN_PLACE;
    const Source *source = source_at(cx, token->location);
    const bool is_option = source && strcmp(source->path, "<command line>") == 0;
    return is_option ? SPELLED_IN_OPTION : SPELLED_IN_MACRO;
}

bool spelling_is_touched(const Node *node) {
    return node->flags & (NODE_FRESH | NODE_DIRTY);
}

// Whether one macro invocation produced both this token and the next.
static bool is_joined(const Context *cx, uint32_t index) {
    const uint32_t site = token_outer_site(cx->tokens, index);
    return site && site == token_outer_site(cx->tokens, index + 1);
}

static bool is_whole(const Context *cx, Span span) {
    return !span.first || (!is_joined(cx, span.first - 1) && !is_joined(cx, span.last));
}

bool spelling_is_free(const Context *cx, const Node *node) {
    // A macro's body is usually in parentheses, which go with what they hold.
    for (; !is_whole(cx, node->span) && !spelling_is_touched(node); node = node->parent)
        if (!node_is(node->parent, NODE_PAREN))
            return node->parent && (node->parent->flags & NODE_FRESH);
    return true;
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

bool spelling_has_pragma(const Context *cx, const Node *node) {
    FOR_EACH (pragma, &cx->tokens->pragmas)
        if (node->span.first < pragma->before && pragma->before <= node->span.last)
            return true;
    return false;
}
