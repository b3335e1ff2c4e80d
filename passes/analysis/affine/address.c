// From a pointer or an lvalue to its address in bytes, so that casts change nothing.
#include "passes/analysis/affine/reader.h"

#include "frontend/sema/builtin.h"

static const Polynomial INVALID = {0};

static Polynomial base_of(Context *cx, const Node *name) {
    Atom base = atom_base(name->symbol);
    base.node = name;
    return polynomial_atom(cx, base);
}

// An index as wide as an address wraps just as the address does.
static Polynomial read_index(Reader *reader, const Node *index) {
    if (!type_is_integer(index->type))
        return INVALID;
    Polynomial value = read_expression(reader, index);
    if (type_bits(index->type) < 64)
        return read_exact(reader, value, index, index->type);
    value.may_wrap = false;
    return value;
}

Polynomial read_pointer_sum(Reader *reader, const Node *sum) {
    const int side = expression_is_address(sum->children[LEFT]) ? LEFT : RIGHT;
    const Node *pointer = sum->children[side];
    const int64_t size = expression_is_address(pointer) ? type_size(pointer->type->element) : 0;
    if (size <= 0)
        return INVALID;
    const Polynomial start = read_expression(reader, pointer);
    const Polynomial steps = read_index(reader, sum->children[!side]);
    return polynomial_add(
        reader->cx, start,
        polynomial_scale(reader->cx, steps, sum->op == OP_SUBTRACT ? -size : size));
}

// Not valid where the device decides the layout, nor within an anonymous member.
static Polynomial member_offset(const Type *type, const Name *name) {
    if (!type->record || type_size(type) <= 0)
        return INVALID;
    int64_t offset = 0;
    FOR_EACH (member, &type->record->members) {
        const int64_t alignment = type_alignment(member->type);
        offset = (offset + alignment - 1) / alignment * alignment;
        if (member->name == name)
            return polynomial_constant(type->kind == TYPE_UNION ? 0 : offset);
        offset += type_size(member->type);
    }
    return INVALID;
}

static Polynomial read_member(Reader *reader, const Node *member) {
    const Node *whole = member->children[OPERAND];
    if (member->op == OP_DOT)
        return polynomial_add(reader->cx, read_location(reader, whole),
                              member_offset(whole->type, member->name));
    if (!expression_is_address(whole))
        return INVALID;
    return polynomial_add(reader->cx, read_expression(reader, whole),
                          member_offset(whole->type->element, member->name));
}

// vloadn and vstoren count their offset in vectors. Those that convert halves are not read.
static Polynomial read_vector_access(Reader *reader, const Node *call) {
    const Builtin *builtin = call_builtin(call);
    if (!builtin || (builtin->family != BUILTIN_LOAD && builtin->family != BUILTIN_STORE) ||
        call->count < 3)
        return INVALID;
    const Node *pointer = call->children[call->count - 1];
    const Type *moved = builtin->family == BUILTIN_LOAD ? call->type : call->children[1]->type;
    if (!expression_is_address(pointer) || moved->kind != TYPE_VECTOR ||
        !type_equal(moved->element, pointer->type->element))
        return INVALID;
    const Polynomial start = read_expression(reader, pointer);
    const Polynomial steps = read_index(reader, call->children[call->count - 2]);
    return polynomial_add(
        reader->cx, start,
        polynomial_scale(reader->cx, steps, moved->length * type_size(moved->element)));
}

Polynomial read_location(Reader *reader, const Node *lvalue) {
    const Node *node = node_strip(lvalue);
    // The base of a pointer is where it points, and not its own cell.
    if (node->kind == NODE_NAME)
        return symbol_is_variable(node->symbol) && node->type->kind != TYPE_POINTER
                   ? base_of(reader->cx, node)
                   : INVALID;
    if (node_is_unary(node, OP_DEREFERENCE))
        return read_expression(reader, node->children[OPERAND]);
    if (node->kind == NODE_INDEX)
        return read_pointer_sum(reader, node);
    if (node->kind == NODE_CALL)
        return read_vector_access(reader, node);
    return node->kind == NODE_MEMBER ? read_member(reader, node) : INVALID;
}

Polynomial read_pointer(Reader *reader, const Node *pointer) {
    if (pointer->type->kind == TYPE_ARRAY)
        return read_location(reader, pointer);
    switch (pointer->kind) {
    case NODE_NAME:
        return pointer->symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(pointer->symbol)
                   ? base_of(reader->cx, pointer)
                   : read_variable(reader, pointer);
    case NODE_POSTFIX:
        return read_variable(reader, node_strip(pointer->children[OPERAND]));
    case NODE_UNARY:
        return pointer->op == OP_ADDRESS ? read_location(reader, pointer->children[OPERAND])
                                         : INVALID;
    case NODE_BINARY:
        return pointer->op == OP_COMMA ? INVALID : read_pointer_sum(reader, pointer);
    case NODE_CAST:
        return read_as(reader, pointer->children[CAST_OPERAND], pointer->type);
    case NODE_CALL:
        return read_helper(reader, pointer);
    default:
        return INVALID;
    }
}
