// Reads offsets with the affine analysis, and writes them back with the pitch as a factor of its
// own.
#include "passes/transform/stage/stage.h"

// A variable from ahead of the blocks has its value, however that came about. Looking into one that
// may have wrapped would only add a test.
static bool is_settled(const void *data, const Node *expression) {
    const Staging *staging = data;
    const Symbol *symbol = expression_symbol(expression);
    if (!symbol_is_private(symbol) || !type_is_integer(symbol->type) ||
        stretch_holder(staging->stretch, symbol->declaration))
        return false;
    const Node *given = effects_sole_value(symbol);
    const Reading reading = {staging->cx, .flags = POLYNOMIAL_NO_WRAP};
    return !given || affine_read(&reading, given, symbol->type).provisos.count > 0;
}

static Reading reading_for(const Staging *staging) {
    return (Reading){staging->cx, POLYNOMIAL_INDEX, staging->limits.ranges, .is_opaque = is_settled,
                     .data = staging};
}

static Polynomial take_provisos(Context *cx, Affine affine, Provisos *provisos) {
    FOR_EACH (proviso, &affine.provisos)
        VECTOR_PUSH(cx, provisos, *proviso);
    return affine.value;
}

Polynomial offsets_read(const Staging *staging, const Node *expression, const Type *type,
                        Provisos *provisos) {
    const Reading reading = reading_for(staging);
    return take_provisos(staging->cx, affine_read(&reading, expression, type), provisos);
}

Polynomial offsets_read_access(const Staging *staging, const Access *access, Provisos *provisos) {
    Context *cx = staging->cx;
    const Reading reading = reading_for(staging);
    const Polynomial address =
        take_provisos(cx, affine_read_address(&reading, access->node), provisos);
    Atom base;
    Polynomial bytes;
    if (!affine_split_address(cx, address, &base, &bytes) || base.kind != ATOM_BASE ||
        base.symbol != access->address.root)
        return (Polynomial){0};
    return polynomial_divide(cx, bytes, type_size(base.symbol->type->element));
}

static Node *build_in(Context *cx, Polynomial value, const Type *type) {
    Node *node = polynomial_build(cx, value, type);
    if (!node)
        context_fail(cx, 0, "an offset is too large to write");
    return node;
}

Node *offsets_build_count(Context *cx, Polynomial count) {
    return build_in(cx, count, type_basic(TYPE_INT));
}

// The terms are regrouped, so they are added up in size_t, which wraps as the address does.
static Node *build_offset(Context *cx, Polynomial offset) {
    Node *lone = bounds_build_value(&(Bounds){cx, .ranges = NULL}, offset);
    return lone && lone->type->kind == TYPE_INT ? lone : build_in(cx, offset, type_size_t());
}

// `(y + 1) * pitch + x`, rather than the same multiplied out.
Node *offsets_build_source(Context *cx, const Window *window, Polynomial offset) {
    const Atoms pitch = polynomial_atoms(cx, window->pitch);
    Polynomial row, column;
    if (pitch.count != 1 || !polynomial_split(cx, offset, pitch.items[0], &row, &column) ||
        row.count == 0)
        return build_offset(cx, offset);
    const Polynomial factor = polynomial_atom(cx, pitch.items[0]);
    Node *rows =
        build_binary(cx, OP_MULTIPLY, build_in(cx, row, type_size_t()), build_offset(cx, factor));
    return polynomial_equal(column, polynomial_constant(0))
               ? rows
               : build_binary(cx, OP_ADD, rows, build_offset(cx, column));
}
