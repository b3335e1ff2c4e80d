// Writes a window's offsets as the author would: with the variables that its accesses use, and with
// the pitch as a factor of its own.
#include "passes/transform/stage/stage.h"

#include "frontend/support/map.h"

// The variables that the taps are written with, and those that their initializers are.
static Map variables_behind(Context *cx, const Window *window) {
    Map variables = {0};
    Nodes pending = {0};
    FOR_EACH (tap, &window->taps) {
        // Only the last two arguments of vstoren tell where it stores.
        bool is_call = tap->node->kind == NODE_CALL;
        for (uint32_t i = is_call ? tap->node->count - 2 : 0; i < tap->node->count; i++)
            VECTOR_PUSH(cx, &pending, tap->node->children[i]);
    }
    while (pending.count > 0) {
        const Node *next = pending.items[--pending.count];
        FOR_EACH_NODE (node, next)
            if (node->kind == NODE_NAME && map_add(cx, &variables, node->symbol))
                VECTOR_PUSH(cx, &pending, effects_sole_value(node->symbol));
    }
    return variables;
}

static bool is_visible_throughout(const Staging *staging, const Window *window,
                                  const Symbol *variable) {
    FOR_EACH (tap, &window->taps)
        if (sema_lookup(staging->cx, tap->node, variable->name) != variable)
            return false;
    return !stretch_holder(staging->stretch, variable->declaration) &&
           sema_lookup(staging->cx, staging->stretch.first, variable->name) == variable;
}

// Any other variable may have wrapped where the index does not: `uint mask = shift`.
void offsets_find_shorthands(const Staging *staging, Window *window) {
    Map used = variables_behind(staging->cx, window);
    FOR_EACH (local, &staging->run->function->symbol->locals) {
        const Symbol *variable = (*local)->symbol;
        if ((*local)->kind == NODE_VARIABLE && map_has(&used, variable) &&
            is_visible_throughout(staging, window, variable))
            VECTOR_PUSH(staging->cx, &window->shorthands, *local);
    }
}

// Puts the author's variables back where that shortens an offset.
static Polynomial abbreviate(Context *cx, const Window *window, Polynomial offset) {
    for (size_t i = window->shorthands.count; i-- > 0;) {
        Symbol *variable = window->shorthands.items[i]->symbol;
        Polynomial value = polynomial_of(cx, build_reference(cx, variable), POLYNOMIAL_INDEX);
        Polynomial times;
        if (value.count == 0 || value.terms->degree != 1 || value.terms->factor < 1 ||
            !polynomial_split(cx, offset, *value.terms->atoms[0], &times, NULL))
            continue;
        times = polynomial_divide(cx, times, value.terms->factor);
        Polynomial change =
            polynomial_subtract(cx, polynomial_atom(cx, atom_variable(variable)), value);
        Polynomial shorter = polynomial_add(cx, polynomial_multiply(cx, times, change), offset);
        if (shorter.is_valid && shorter.count <= offset.count)
            offset = shorter;
    }
    return offset;
}

static Node *build_offset(Context *cx, const Window *window, Polynomial offset, const Type *type) {
    Node *node = polynomial_build(cx, abbreviate(cx, window, offset), type);
    if (!node)
        context_fail(cx, 0, "an offset is too large to write");
    return node;
}

Node *offsets_build_count(Context *cx, const Window *window, Polynomial count) {
    return build_offset(cx, window, count, type_basic(TYPE_INT));
}

// `(y + 1) * pitch + x`, rather than the same multiplied out.
Node *offsets_build_source(Context *cx, const Window *window, Polynomial offset) {
    const Type *type = window->index_type;
    Atoms pitch = polynomial_atoms(cx, window->pitch);
    Polynomial row, column;
    if (pitch.count != 1 || !polynomial_split(cx, offset, pitch.items[0], &row, &column) ||
        row.count == 0)
        return build_offset(cx, window, offset, type);
    Node *rows = build_binary(cx, OP_MULTIPLY, build_offset(cx, window, row, type),
                              build_offset(cx, window, polynomial_atom(cx, pitch.items[0]), type));
    return polynomial_equal(column, polynomial_constant(0))
               ? rows
               : build_binary(cx, OP_ADD, rows, build_offset(cx, window, column, type));
}
