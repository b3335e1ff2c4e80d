// The root of an address is traced from the lvalue inward, to the pointer or array that it stems
// from. That is often known where the offset is not, as for a pointer that a loop moves at will.
#include "passes/analysis/access/root.h"

#include "passes/analysis/effects.h"

// Bounds on following pointer variables, which keep the time linear.
enum { MAX_POINTER_DEPTH = 16, MAX_POINTER_USES = 256 };

static Symbol *root_of_pointer(const Node *pointer, int depth);

// `pointer + index` or `pointer[index]`, with the operands in either order.
static Symbol *root_of_sum(const Node *sum, int depth) {
    return root_of_pointer(sum->children[expression_is_address(sum->children[LEFT]) ? LEFT : RIGHT],
                           depth);
}

static Symbol *root_of_lvalue(const Node *lvalue, int depth) {
    const Node *node = node_strip(lvalue);
    // The cell of a pointer variable is not what the pointer leads to.
    if (node->kind == NODE_NAME)
        return expression_has_type(node, TYPE_POINTER) ? NULL : effects_variable(node);
    if (node_is_unary(node, OP_DEREFERENCE) || node->op == OP_ARROW)
        return root_of_pointer(node->children[OPERAND], depth);
    if (node->kind != NODE_INDEX && node->kind != NODE_MEMBER)
        return NULL;
    const Node *whole = node->children[OPERAND];
    return node->kind == NODE_MEMBER || expression_has_type(whole, TYPE_VECTOR)
               ? root_of_lvalue(whole, depth)
               : root_of_sum(node, depth);
}

// Whether the value is the pointer itself, moved along; `p - from + to` is not.
static bool is_derived_from(const Node *value, const Symbol *pointer) {
    const Node *node = node_strip(value);
    while (expression_is_address(node) &&
           (node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT)))
        node = node_strip(node->children[LEFT]);
    return expression_symbol(node) == pointer;
}

// A pointer that is changed keeps its root if all its values stem from one source.
static Symbol *root_of_moving_pointer(Symbol *pointer, int depth) {
    if (pointer->uses.count > MAX_POINTER_USES)
        return NULL;
    bool is_parameter = pointer->kind == SYMBOL_PARAMETER;
    const Node *source = is_parameter ? NULL : pointer->declaration->children[VARIABLE_INITIALIZER];
    FOR_EACH (use, &pointer->uses) {
        if (effects_use(*use) != USE_WRITE)
            continue;
        const Node *value = node_user(*use)->children[RIGHT];
        if (is_derived_from(value, pointer))
            continue;
        if (source || is_parameter)
            return NULL;
        source = value;
    }
    if (is_parameter)
        return pointer;
    return source ? root_of_pointer(source, depth + 1) : NULL;
}

static Symbol *root_of_variable(Symbol *pointer, int depth) {
    if (!pointer || effects_is_memory(pointer) || pointer->type->is_volatile ||
        depth > MAX_POINTER_DEPTH)
        return NULL;
    const Node *value = effects_sole_value(pointer);
    return value ? root_of_pointer(value, depth + 1) : root_of_moving_pointer(pointer, depth);
}

static Symbol *root_of_pointer(const Node *pointer, int depth) {
    const Node *node = node_strip(pointer);
    if (!expression_is_address(node))
        return NULL;
    if (expression_has_type(node, TYPE_ARRAY))
        return root_of_lvalue(node, depth);
    if (node_is_unary(node, OP_ADDRESS))
        return root_of_lvalue(node->children[OPERAND], depth);
    if (node->kind == NODE_NAME)
        return root_of_variable(effects_variable(node), depth);
    if (node->kind == NODE_CAST)
        return root_of_pointer(node->children[CAST_OPERAND], depth);
    if (node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT))
        return root_of_sum(node, depth);
    if (node->op == OP_INCREMENT || node->op == OP_DECREMENT)
        return root_of_pointer(node->children[OPERAND], depth);
    return NULL;
}

Symbol *root_behind(const Node *pointer) {
    return root_of_pointer(pointer, 0);
}

Symbol *root_around(const Node *lvalue) {
    return root_of_lvalue(lvalue, 0);
}
