// Attributes and loop hints: their arguments, and what they do to a type.
#include "frontend/sema/checker.h"

#include "frontend/sema/constant.h"
#include "frontend/sema/sema.h"

// Others take words of their own, as in endian(host), which are not looked up.
static bool takes_numbers(const Node *item) {
    static const char *const stems[] = {"aligned", "group_size", "unroll", "vector"};
    for (size_t i = 0; i < LENGTH_OF(stems); i++)
        if (strstr(item->name->text, stems[i]))
            return true;
    return false;
}

static void note_alignment(Sema *s, const Node *item) {
    int64_t value;
    if (item->kind == NODE_ATTRIBUTE_ITEM && item->count == 1 &&
        strstr(item->name->text, "aligned") && node_is_expression(item->children[0]) &&
        constant_integer(item->children[0], &value) && value > s->largest_alignment)
        s->largest_alignment = value;
}

static void check_arguments(Sema *s, Node *item) {
    if (item->kind == NODE_OPAQUE)
        check_expression(s, item);
    FOR_EACH_CHILD (argument, item) {
        if (argument->kind == NODE_TYPE_NAME)
            check_type_name(s, argument);
        else if (argument->kind != NODE_NAME || takes_numbers(item))
            check_expression(s, argument);
        else
            argument->type = type_basic(TYPE_UNKNOWN);
    }
    note_alignment(s, item);
}

int64_t sema_largest_alignment(const Context *cx) {
    return cx->sema->largest_alignment;
}

void check_attributes(Sema *s, Node *list) {
    for (uint32_t i = 0; list && i < list->count; i++) {
        Node *node = list->children[i];
        if (node->kind == NODE_OPAQUE || node->kind == NODE_LOOP_PRAGMA)
            check_arguments(s, node);
        for (uint32_t j = 0; node->kind == NODE_ATTRIBUTE && j < node->count; j++)
            check_arguments(s, node->children[j]);
    }
}

bool list_has_attributes(const Node *list) {
    for (uint32_t i = 0; list && i < list->count; i++)
        if (list->children[i]->kind == NODE_ATTRIBUTE || list->children[i]->kind == NODE_OPAQUE)
            return true;
    return false;
}

static const Type *extended_vector(Sema *s, const Node *item, const Type *lane) {
    int64_t width = 0;
    const bool is_plain = type_bits(lane) >= 8 && !lane->has_device_width && !lane->is_enum;
    if (!is_plain || item->count != 1 || !constant_integer(item->children[0], &width) ||
        (width != 2 && width != 3 && width != 4 && width != 8 && width != 16))
        return type_basic(TYPE_UNKNOWN);
    return type_vector(s->cx, lane, (int)width);
}

static const Type *retype(Sema *s, const Node *item, const Type *type) {
    const char *word = item->name->text + strspn(item->name->text, "_");
    // An object in a space that is not understood must not be taken for a private one.
    if (string_starts_with(word, "address_space") ||
        (string_starts_with(word, "opencl_") && !takes_numbers(item))) {
        sema_freeze(s);
        return type_qualified(s->cx, type_basic(TYPE_UNKNOWN), SPACE_GENERIC, type->is_const);
    }
    if (string_starts_with(word, "ext_vector_type"))
        return type_within(s, extended_vector(s, item, type), type);
    if (string_starts_with(word, "vector_size") || string_starts_with(word, "mode"))
        return type_within(s, type_basic(TYPE_UNKNOWN), type);
    return type;
}

const Type *attributes_retype(Sema *s, const Node *list, const Type *type) {
    for (uint32_t i = 0; list && i < list->count; i++) {
        const Node *attribute = list->children[i];
        for (uint32_t j = 0; attribute->kind == NODE_ATTRIBUTE && j < attribute->count; j++)
            if (attribute->children[j]->kind == NODE_ATTRIBUTE_ITEM)
                type = retype(s, attribute->children[j], type);
    }
    return type;
}

const Type *check_attributed_type(Sema *s, const Node *declared, const Type *type) {
    const bool is_variable = declared->kind == NODE_VARIABLE;
    Node *own = declared->children[is_variable ? VARIABLE_ATTRIBUTES : ATTRIBUTES];
    check_attributes(s, own);
    if (type->kind == TYPE_FUNCTION ||
        (!own && !list_has_attributes((is_variable ? declared->parent : declared)->children[0])))
        return type;
    Type *attributed = type_copy(s->cx, attributes_retype(s, own, type));
    attributed->is_realigned |= node_attribute(declared, "aligned") ||
                                node_attribute(declared, "packed") ||
                                !node_attribute(declared, "ext_vector_type");
    return attributed;
}
