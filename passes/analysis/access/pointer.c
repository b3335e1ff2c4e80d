// From an access back to an expression that points at it.
#include "passes/analysis/access.h"

#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"

const Node *access_whole(const Node *lvalue) {
    const Node *outermost = lvalue;
    for (const Node *node = lvalue; node->kind == NODE_MEMBER || node->kind == NODE_INDEX;) {
        const Node *whole = node_strip(node->children[OPERAND]);
        if (node->op == OP_ARROW)
            return whole;
        if (node->kind == NODE_MEMBER || expression_has_type(whole, TYPE_VECTOR))
            outermost = whole;
        else if (!expression_has_type(whole, TYPE_ARRAY))
            break;
        node = whole;
    }
    return outermost;
}

// Members and lanes stand for the whole element, since a lane has no address.
static Node *pointer_to_element(Context *cx, const Node *lvalue) {
    const Node *element = access_whole(lvalue);
    if (element != lvalue && expression_is_address(element))
        return node_clone(cx, element);
    return node_is_unary(element, OP_DEREFERENCE)
               ? node_clone(cx, element->children[OPERAND])
               : build_unary(cx, OP_ADDRESS, node_clone(cx, element));
}

Node *access_pointer(Context *cx, const Access *access) {
    Node *node = access->node;
    if (access->kind == ACCESS_LVALUE)
        return pointer_to_element(cx, node);
    if (access->kind == ACCESS_CALL)
        return NULL;
    return quote_expression(cx, "$1 + $2 * $3", node->children[node->count - 1],
                            node->children[node->count - 2],
                            build_int(cx, type_width(access->type)));
}
