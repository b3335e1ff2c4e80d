// Two accesses can only be told apart by their spaces, their roots, or a constant distance.
#include "frontend/sema/sema.h"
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

bool access_distance(const Access *left, const Access *right, int64_t *distance) {
    return left->address.base && left->address.base == right->address.base &&
           polynomial_difference(left->address.relative, right->address.relative, distance);
}

static bool share_a_lane(const Node *one, const Node *other) {
    int lanes[16];
    unsigned selected = 0;
    for (int i = swizzle_lanes(one, lanes); i-- > 0;)
        selected |= 1U << lanes[i];
    for (int i = swizzle_lanes(other, lanes); i-- > 0;)
        if (selected & 1U << lanes[i])
            return true;
    return false;
}

// The struct or vector of which the access takes a member, if that is a whole element of its base.
static const Type *selected_element(const Access *access) {
    const Node *member = access->node;
    if (member->kind != NODE_MEMBER)
        return NULL;
    // A swizzle of a swizzle may have the element's type, and counts its lanes in another order.
    if (member->op == OP_DOT && node_is(node_strip(member->children[OPERAND]), NODE_MEMBER))
        return NULL;
    const Type *whole = member->children[OPERAND]->type;
    whole = member->op == OP_ARROW ? whole->element : whole;
    bool has_parts = whole->kind == TYPE_STRUCT || whole->kind == TYPE_VECTOR;
    return has_parts && type_equal(whole, access_element(access->address.base)) ? whole : NULL;
}

static bool is_direct_member(const Type *structure, const Name *name) {
    FOR_EACH (member, &structure->record->members)
        if (member->name == name)
            return true;
    return false;
}

static bool are_distinct_parts(const Access *left, const Access *right) {
    const Type *whole = selected_element(left);
    if (!whole || !selected_element(right))
        return false;
    if (whole->kind == TYPE_VECTOR)
        return !share_a_lane(left->node, right->node);
    // Members of an unnamed union share their bytes.
    return left->node->name != right->node->name && is_direct_member(whole, left->node->name);
}

bool access_may_meet(const Settings *settings, const Access *left, const Access *right) {
    int64_t distance;
    if (access_separate(settings, left, right))
        return false;
    if (!access_distance(left, right, &distance))
        return true;
    return distance < right->length && -distance < left->length && !are_distinct_parts(left, right);
}
