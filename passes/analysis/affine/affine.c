// The ways into the reader.
#include "passes/analysis/affine/reader.h"

enum { NODE_BUDGET = 400 };

static Reader start_reading(const Reading *reading) {
    return (Reader){reading->cx, *reading, .sees_addresses = true, .budget = NODE_BUDGET};
}

static Affine finish_reading(Reader *reader, Polynomial value, const Node *node, const Type *type) {
    if (reader->reading.flags & POLYNOMIAL_NO_WRAP)
        value = read_exact(reader, value, node, type);
    return (Affine){value, reader->provisos};
}

Affine affine_read(const Reading *reading, const Node *expression, const Type *type) {
    Reader reader = start_reading(reading);
    return finish_reading(&reader, read_as(&reader, expression, type), expression, type);
}

Affine affine_read_address(const Reading *reading, const Node *lvalue) {
    Reader reader = start_reading(reading);
    const Polynomial address = read_location(&reader, lvalue);
    return (Affine){address, reader.provisos};
}

Affine affine_read_write(const Reading *reading, const Node *write) {
    Reader reader = start_reading(reading);
    reader.held =
        write->kind == NODE_VARIABLE ? write->symbol : expression_symbol(write->children[OPERAND]);
    return finish_reading(&reader, read_write(&reader, write), write, reader.held->type);
}

Affine affine_of(Context *cx, const Node *expression) {
    return affine_read(&(Reading){cx, .flags = POLYNOMIAL_INDEX}, expression, expression->type);
}

Affine affine_address(Context *cx, const Node *lvalue) {
    return affine_read_address(&(Reading){cx, .flags = POLYNOMIAL_INDEX}, lvalue);
}

Polynomial polynomial_of(Context *cx, const Node *expression, unsigned flags) {
    if (!expression->type || !type_is_integer(expression->type))
        return (Polynomial){0};
    Reader reader = start_reading(&(Reading){cx, .flags = flags});
    reader.sees_addresses = false;
    const Polynomial value = read_expression(&reader, expression);
    return finish_reading(&reader, value, expression, expression->type).value;
}

bool affine_split_address(Context *cx, Polynomial address, Atom *base, Polynomial *offset) {
    const Atoms atoms = polynomial_atoms(cx, address);
    size_t count = 0;
    FOR_EACH (atom, &atoms)
        if (atom_is_address(atom)) {
            *base = *atom;
            count++;
        }
    Polynomial times;
    return count == 1 && polynomial_split(cx, address, *base, &times, offset) &&
           polynomial_equal(times, polynomial_constant(1));
}
