// Walks the tree to choose the blank or the line break before each token.
#include "backend/print/spacing.h"

enum { CONTINUATION = 2 }; // levels by which the rest of a broken line is indented

typedef struct Planner {
    const Layout *layout;
    const Token *tokens;
    Spacing *plan;
} Planner;

static void set(const Planner *planner, uint32_t token, Lead lead, int depth) {
    planner->plan[token] = (Spacing){lead, depth};
}

static void tighten(const Planner *planner, uint32_t token) {
    planner->plan[token].lead = LEAD_NOTHING;
}

static void tighten_inside(const Planner *planner, const Node *node) {
    const Node *first = node->count ? node->children[0] : NULL;
    const uint32_t second_token = node->span.first + 1;
    switch (node->kind) {
    case NODE_CALL:
    case NODE_INDEX:
    case NODE_POSTFIX:
    case NODE_DECLARED_ARRAY:
    case NODE_DECLARED_FUNCTION:
        tighten(planner, first ? first->span.last + 1 : node->span.first);
        break;
    case NODE_MEMBER:
        tighten(planner, node->span.last - 1);
        tighten(planner, node->span.last);
        break;
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_COMPOUND_LITERAL:
        tighten(planner, node->children[CAST_TYPE]->span.last + 2);
        break;
    case NODE_SIZEOF:
    case NODE_TYPEOF:
    case NODE_STATIC_ASSERT:
    case NODE_ATTRIBUTE:
    case NODE_ATTRIBUTE_ITEM:
        if (second_token <= node->span.last && name_is(planner->tokens[second_token].name, "("))
            tighten(planner, second_token);
        break;
    case NODE_UNARY:
    case NODE_DECLARED_POINTER:
    case NODE_DESIGNATOR:
    case NODE_LABEL:
    case NODE_DEFAULT:
        if (second_token <= node->span.last)
            tighten(planner, second_token);
        break;
    case NODE_CASE:
        tighten(planner, node->children[CASE_BODY]->span.first - 1);
        break;
    default:
        break;
    }
}

static bool is_label(const Node *node) {
    return node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
}

static bool is_body(const Node *node) {
    const Node *parent = node->parent;
    return node_is_statement(node) && node_is_statement(parent) && parent->kind != NODE_BLOCK &&
           parent->kind != NODE_ATTRIBUTED &&
           !(parent->kind == NODE_FOR && node == parent->children[FOR_INIT]);
}

// How a child starts, given the depth of the line on which its parent does.
static Spacing start_of(const Planner *planner, const Node *child, int depth) {
    const Node *parent = child->parent;
    const Lead brace = planner->layout->brace_on_own_line ? LEAD_LINE : LEAD_JOIN;
    if (parent->kind == NODE_UNIT || (parent->kind == NODE_FUNCTION && child->kind == NODE_BLOCK))
        return (Spacing){child->kind == NODE_EMPTY ? LEAD_NOTHING : LEAD_LINE, depth};
    if (parent->kind == NODE_BLOCK || parent->kind == NODE_MEMBERS)
        return (Spacing){LEAD_LINE,
                         depth + 1 + (parent->parent->kind == NODE_SWITCH && !is_label(child))};
    if (parent->kind == NODE_INITIALIZERS)
        return (Spacing){child == parent->children[0] ? LEAD_NOTHING : LEAD_BLANK, depth + 1};
    if (child->kind == NODE_MEMBERS)
        return (Spacing){brace, depth};
    if (!is_body(child))
        return (Spacing){LEAD_BLANK,
                         child->kind == NODE_INITIALIZERS ? depth : depth + CONTINUATION};
    if (child->kind == NODE_BLOCK)
        return (Spacing){brace, depth};
    if (child->kind == NODE_IF && parent->kind == NODE_IF && child == parent->children[IF_ELSE])
        return (Spacing){LEAD_JOIN, depth};
    return (Spacing){LEAD_LINE, depth + !(is_label(child) || parent->kind == NODE_LABEL)};
}

// `else`, and the `while` of a `do`.
static void plan_after_body(const Planner *planner, const Node *body, int depth) {
    const bool joins = body->kind == NODE_BLOCK && !planner->layout->else_on_own_line;
    set(planner, body->span.last + 1, joins ? LEAD_JOIN : LEAD_LINE, depth);
}

static void plan_keywords(const Planner *planner, const Node *node, int depth) {
    const Node *hints = node_is_loop(node) ? node->children[LOOP_HINTS] : NULL;
    const uint32_t keyword = hints ? hints->span.last + 1 : node->span.first;
    if (hints) {
        FOR_EACH_CHILD (hint, hints)
            if (hint->span.first != node->span.first)
                set(planner, hint->span.first, LEAD_LINE, depth);
        set(planner, keyword, LEAD_LINE, depth);
    }
    if (node->kind == NODE_DO)
        plan_after_body(planner, node->children[DO_BODY], depth);
    else if (planner->layout->keyword_is_tight)
        tighten(planner, keyword + 1);
    if (node->kind == NODE_IF && node->children[IF_ELSE])
        plan_after_body(planner, node->children[IF_THEN], depth);
}

// Plans every token of the node but the first, which is its parent's business.
static void plan_node(const Planner *planner, const Node *node, int depth) {
    const Lead plain = node->kind == NODE_OPAQUE ? LEAD_AS_WRITTEN : LEAD_BLANK;
    uint32_t next = node->span.first + 1;
    FOR_EACH_CHILD (child, node) {
        for (; next < child->span.first; next++)
            set(planner, next, plain, depth + CONTINUATION);
        const Spacing start = start_of(planner, child, depth);
        if (child->span.first != node->span.first || node->kind == NODE_UNIT)
            planner->plan[child->span.first] = start;
        const bool starts_level = start.lead == LEAD_LINE || node->kind == NODE_INITIALIZERS;
        plan_node(planner, child, starts_level ? start.depth : depth);
        next = child->span.last + 1;
    }
    for (; next <= node->span.last; next++)
        set(planner, next, plain, depth + CONTINUATION);

    tighten_inside(planner, node);
    if (node->kind == NODE_BLOCK || node->kind == NODE_MEMBERS)
        set(planner, node->span.last, LEAD_LINE, depth);
    else if (node->kind == NODE_INITIALIZERS)
        set(planner, node->span.last, LEAD_NOTHING, depth);
    else if (node_is_loop(node) || node->kind == NODE_IF || node->kind == NODE_SWITCH)
        plan_keywords(planner, node, depth);
}

static bool is_one_of(const Token *token, const char *punctuators) {
    return token->kind == TOKEN_PUNCTUATOR && token->name->length == 1 &&
           strchr(punctuators, token->name->text[0]);
}

Spacing *spacing_plan(Context *cx, const Layout *layout) {
    const uint32_t end = (uint32_t)cx->tokens->tokens.count - 1;
    const Planner planner = {layout, cx->tokens->tokens.items, NEW_ARRAY(cx, Spacing, end + 1)};
    plan_node(&planner, cx->unit, 0);
    for (uint32_t i = 1; i < end; i++)
        if (planner.plan[i].lead == LEAD_BLANK &&
            (is_one_of(&planner.tokens[i], ",;)]") || is_one_of(&planner.tokens[i - 1], "([")))
            tighten(&planner, i);
    set(&planner, end, LEAD_LINE, 0);
    return planner.plan;
}
