// From expressions to what they name.
#include "frontend/tree/symbol.h"

Symbol *expression_symbol(const Node *expression) {
    const Node *name = node_strip(expression);
    return node_is(name, NODE_NAME) ? name->symbol : NULL;
}

Node *call_definition(const Node *call) {
    call = node_strip(call);
    const Symbol *callee = node_is(call, NODE_CALL) ? expression_symbol(call->children[0]) : NULL;
    return callee && node_is(callee->declaration, NODE_FUNCTION) ? callee->declaration : NULL;
}

Node *function_prototype_attribute(const Node *function, const char *name) {
    FOR_EACH (prototype, &function->symbol->prototypes) {
        Node *item = node_attribute(*prototype, name);
        if (item)
            return item;
    }
    return NULL;
}
