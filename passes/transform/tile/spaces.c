// Address space inference: in OpenCL 2.0 a helper's plain pointer is generic, and still is once the
// helper is inlined. One that can only point into a buffer is declared so:
//
//     const float *row = a + y * n;    ->    __global const float *row = a + y * n;
#include "frontend/sema/builtin.h"
#include "passes/transform/tile/scopes.h"

static bool points_to(const Node *node, AddressSpace space) {
    return expression_is_address(node) && node->type->element->space == space;
}

// Whether an address, or an lvalue behind it, ends up only where its space makes no difference: in
// a load or a store, or in another generic pointer.
static bool is_only_followed(const Node *node, bool is_address) {
    const Node *user = node_user(node);
    const Builtin *builtin = call_builtin(user);
    if (!is_address && (node->type->kind == TYPE_ARRAY || node_is_unary(user, OP_ADDRESS)))
        return is_only_followed(node->type->kind == TYPE_ARRAY ? node : user, true);
    if (user->kind == NODE_INDEX || user->kind == NODE_MEMBER ||
        (is_address && node_is_unary(user, OP_DEREFERENCE)))
        return is_only_followed(user, false);
    if (!is_address || user->kind == NODE_EXPRESSION || user->kind == NODE_FOR)
        return true;
    if (user->kind == NODE_VARIABLE)
        return points_to(user, SPACE_GENERIC);
    if (builtin)
        return builtin->family == BUILTIN_LOAD || builtin->family == BUILTIN_STORE;
    const bool is_stepped = node_is_binary(user, OP_ADD) || node_is_binary(user, OP_SUBTRACT) ||
                            (expression_is_assignment(user) && user->op != OP_NONE);
    return is_stepped && expression_is_address(user) && is_only_followed(user, true);
}

// No plain assignment passes that test, so the pointer stays in the object where it starts.
static bool infer_space(Context *cx, Node *declaration) {
    const Node *variable = statement_variable(declaration);
    Node *value = variable ? variable->children[VARIABLE_INITIALIZER] : NULL;
    if (!value || !scopes_is_plain_index(variable->symbol) || !points_to(variable, SPACE_GENERIC) ||
        !(points_to(value, SPACE_GLOBAL) || points_to(value, SPACE_PRIVATE)))
        return false;
    FOR_EACH (use, &variable->symbol->uses)
        if (!is_only_followed(*use, true))
            return false;
    const Type *element = variable->type->element;
    element = type_qualified(cx, element, value->type->element->space, element->is_const);
    edit_replace(cx, declaration,
                 build_declaration(cx, type_pointer(cx, element), variable->name, value));
    return true;
}

void nest_infer_spaces(PassRun *run) {
    const Nodes declarations = node_collect(run->cx, run->function, NODE_DECLARATION);
    FOR_EACH (declaration, &declarations)
        if (infer_space(run->cx, *declaration))
            pass_refresh(run);
}
