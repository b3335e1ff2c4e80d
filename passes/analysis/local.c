// Lists the local memory of a kernel.
#include "passes/analysis/local.h"

#include "frontend/support/name.h"

LocalObjects local_objects(Context *cx, const Node *kernel, const LaunchHint *hint) {
    LocalObjects objects = {0};
    Nodes parameters = function_parameters(cx, kernel);
    FOR_EACH (parameter, &parameters) {
        Symbol *symbol = (*parameter)->symbol;
        if (symbol->type->kind == TYPE_POINTER && symbol->type->element->space == SPACE_LOCAL)
            VECTOR_PUSH(cx, &objects,
                        (LocalObject){symbol, hint_argument(hint, symbol->name->text).local_bytes});
    }
    FOR_EACH_NODE (node, kernel->children[FUNCTION_BODY]) {
        Symbol *symbol = node->kind == NODE_VARIABLE ? node->symbol : NULL;
        if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->type->space != SPACE_LOCAL)
            continue;
        int64_t bytes = type_size(symbol->type);
        VECTOR_PUSH(cx, &objects, (LocalObject){symbol, bytes > 0 ? bytes : 0});
    }
    return objects;
}

int64_t local_total_bytes(const LocalObjects *objects) {
    int64_t total = 0;
    FOR_EACH (object, objects)
        total += object->bytes;
    return total;
}
