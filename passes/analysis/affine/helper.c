// The result of a helper is read in terms of its parameters, and the arguments take their places.
#include "passes/analysis/affine/reader.h"

#include "passes/analysis/effects.h"

enum { MAX_HELPER_STATEMENTS = 16 };

static const Polynomial INVALID = {0};

typedef struct Call {
    Reader *reader;
    const Node *node, *declarator;
} Call;

// The value of the only `return`, if that ends the function.
static const Node *returned_value(const Node *function) {
    const Node *body = function->children[FUNCTION_BODY];
    if (body->count == 0 || body->count > MAX_HELPER_STATEMENTS)
        return NULL;
    for (uint32_t i = 0; i + 1 < body->count; i++)
        if (!node_is(body->children[i], NODE_DECLARATION) &&
            !node_is(body->children[i], NODE_EXPRESSION))
            return NULL;
    const Node *last = body->children[body->count - 1];
    return last->kind == NODE_RETURN && !node_holds(body, NODE_BLOCK_VALUE)
               ? last->children[OPERAND]
               : NULL;
}

static Polynomial value_in_caller(void *data, const Atom *atom) {
    const Call *call = data;
    if (atom->kind == ATOM_QUERY)
        return polynomial_atom(call->reader->cx, *atom);
    const Node *parameter = atom->symbol ? atom->symbol->declaration : NULL;
    // The base of any other parameter is the helper's own copy of it.
    if (!parameter || parameter->parent != call->declarator || !atom->is_stable ||
        node_index(parameter) >= call->node->count ||
        (atom->kind == ATOM_BASE && parameter->type->kind != TYPE_POINTER))
        return INVALID;
    const Node *argument = call->node->children[node_index(parameter)];
    return read_exact(call->reader, read_as(call->reader, argument, parameter->type), argument,
                      parameter->type);
}

Polynomial read_helper(Reader *reader, const Node *call) {
    const Node *function = call_definition(call);
    const Node *returned = function ? returned_value(function) : NULL;
    if (!returned || !effects_is_pure(call))
        return INVALID;
    Context *cx = reader->cx;
    Reader callee = {cx,
                     {cx, .flags = reader->reading.flags | POLYNOMIAL_THROUGH_VARIABLES},
                     .sees_addresses = reader->sees_addresses,
                     .budget = reader->budget};
    const Polynomial result = read_as(&callee, returned, call->type);
    reader->budget = callee.budget;
    Call bound = {reader, call, function_declarator(function)};
    FOR_EACH (proviso, &callee.provisos) {
        proviso->value = polynomial_map(cx, proviso->value, value_in_caller, &bound);
        proviso->node = call;
        if (!proviso->value.is_valid)
            return INVALID;
        if (!range_contains(proviso->range, polynomial_range(cx, proviso->value, NULL, NULL)))
            VECTOR_PUSH(cx, &reader->provisos, *proviso);
    }
    const Polynomial value = polynomial_map(cx, result, value_in_caller, &bound);
    return value.may_wrap ? read_wrapped(reader, value, call->type) : value;
}
