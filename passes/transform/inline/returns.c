// What follows an `if` with an arm that always returns moves into the other arm:
//
//     if (x < 0) return 0;            if (x < 0) { result = 0; }
//     return f(x);             ->     else { result = f(x); }
//
// Any other return, as from a loop, becomes a jump to the end.
#include "passes/transform/inline/returns.h"

#include "passes/analysis/effects.h"

static bool may_return(const Node *statement) {
    return effects_of(statement) & EFFECT_RETURNS;
}

static bool always_returns(const Node *statement) {
    const Node *last = statement_final(statement);
    if (node_is(last, NODE_IF))
        return always_returns(last->children[IF_THEN]) && always_returns(last->children[IF_ELSE]);
    return node_is(last, NODE_RETURN);
}

static void add_delivery(Context *cx, Nodes *statements, const Node *returning, Node *result) {
    Node *value = returning->children[OPERAND];
    if (!value || (!result && effects_is_pure(value)))
        return;
    Node *statement =
        result ? quote_statement(cx, "$1 = $2;", result, value) : quote_statement(cx, "$1;", value);
    VECTOR_PUSH(cx, statements, edit_set_origin(statement, returning));
}

// The statements of `first`, which may be NULL, and then those of `rest` from `from` on.
static Nodes joined(Context *cx, Node *first, const Nodes *rest, size_t from) {
    Nodes statements = statement_list(cx, first);
    for (; !always_returns(first) && from < rest->count; from++)
        VECTOR_PUSH(cx, &statements, rest->items[from]);
    return statements;
}

static Node *restructure(Context *cx, Nodes statements, Node *result);

// For the `if` at `index`, and all that follows it.
static Node *restructure_if(Context *cx, const Nodes *statements, size_t index, Node *result) {
    const Node *branch = statements->items[index];
    Node *then = branch->children[IF_THEN], *otherwise = branch->children[IF_ELSE];
    if (index + 1 < statements->count && !always_returns(then) && !always_returns(otherwise))
        return NULL;
    then = restructure(cx, joined(cx, then, statements, index + 1), result);
    otherwise = restructure(cx, joined(cx, otherwise, statements, index + 1), result);
    if (!then || !otherwise)
        return NULL;
    Node *condition = branch->children[IF_CONDITION];
    if (!then->count && otherwise->count)
        return edit_set_origin(quote_statement(cx, "if (!$1) $2", condition, otherwise), branch);
    return build_like(cx, branch, 3,
                      (Node *[]){condition, then, otherwise->count ? otherwise : NULL});
}

// Returns a block, or NULL if some return does not fit the pattern.
static Node *restructure(Context *cx, Nodes statements, Node *result) {
    Nodes done = {0};
    for (size_t i = 0; i < statements.count; i++) {
        Node *statement = statements.items[i];
        if (!may_return(statement)) {
            VECTOR_PUSH(cx, &done, statement);
            continue;
        }
        if (statement->kind == NODE_RETURN) {
            add_delivery(cx, &done, statement, result);
            break;
        }
        Node *rest = NULL;
        if (statement->kind == NODE_BLOCK)
            rest = restructure(cx, joined(cx, statement, &statements, i + 1), result);
        else if (statement->kind == NODE_IF)
            rest = restructure_if(cx, &statements, i, result);
        if (!rest)
            return NULL;
        VECTOR_PUSH(cx, &done, rest);
        break;
    }
    return build_block(cx, &done);
}

static Node *with_jumps(PassRun *run, Node *body, Node *result, const char *function) {
    Context *cx = run->cx;
    Node *label =
        build_name(cx, pass_fresh_name(run, string_format(cx, "%s_done", function)), NULL);
    const Nodes returns = node_collect(cx, body, NODE_RETURN);
    FOR_EACH (returning, &returns) {
        Nodes statements = {0};
        add_delivery(cx, &statements, *returning, result);
        if (*returning != body->children[body->count - 1])
            VECTOR_PUSH(cx, &statements, quote_statement(cx, "goto $1;", label));
        edit_splice(cx, *returning, build_block(cx, &statements));
    }
    edit_insert_child(cx, body, body->count, quote_statement(cx, "$1: ;", label));
    return body;
}

Node *returns_eliminate(PassRun *run, Node *body, Node *result, const char *function) {
    Node *structured = restructure(run->cx, statement_list(run->cx, body), result);
    return structured ? structured : with_jumps(run, body, result, function);
}
