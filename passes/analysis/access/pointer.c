// From an access back to an expression that points at it.
#include "passes/analysis/access.h"

#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"

// Members and lanes stand for the whole element, since a lane has no address.
static Node *pointer_to_element(Context *cx, Node *lvalue) {
    Node *element = lvalue;
    for (Node *node = lvalue; node->kind == NODE_MEMBER || node->kind == NODE_INDEX;) {
        Node *whole = node_strip(node->children[OPERAND]);
        if (node->op == OP_ARROW)
            return node_clone(cx, whole);
        if (node->kind == NODE_MEMBER || whole->type->kind == TYPE_VECTOR)
            element = whole;
        else if (whole->type->kind != TYPE_ARRAY)
            break;
        node = whole;
    }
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
