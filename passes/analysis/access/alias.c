// What spaces and roots alone say about two accesses. dependence.h looks at their offsets.
#include "passes/analysis/access.h"

static bool is_kernel_parameter(const Symbol *symbol) {
    const Node *function = node_enclosing(symbol->declaration, NODE_FUNCTION);
    return function && symbol_is_entry_point(function->symbol);
}

// Whether nothing that stems from another root, known or not, can reach this one's memory.
static bool root_excludes(const Settings *settings, const Symbol *root, const Symbol *other) {
    if (!root)
        return false;
    // To use an image and the buffer behind it in one kernel is undefined, unless both are read.
    if (root->type->kind == TYPE_HANDLE)
        return other && other->type->kind != TYPE_HANDLE;
    if (root->type->kind == TYPE_POINTER)
        return other &&
               (root->type->is_restrict || (settings->assume_noalias && is_kernel_parameter(root)));
    if (!other)
        return !effects_is_memory(root);
    return !root->is_file_scope || other->type->kind != TYPE_POINTER;
}

bool access_separate(const Settings *settings, const Access *left, const Access *right) {
    if (left->space != right->space && left->space != SPACE_GENERIC &&
        right->space != SPACE_GENERIC)
        return true;
    const Symbol *one = left->address.root, *other = right->address.root;
    return one != other &&
           (root_excludes(settings, one, other) || root_excludes(settings, other, one));
}
