// Scalar expansion: a variable that lives from one stage to the next gets an element for each of a
// work-item's points.
//
//     float sum = 0.0f;    ->    float sum[8][8] = {{0}};
#include <math.h>

#include "passes/transform/tile/emit.h"

bool expand_can_zero(const Type *type) {
    return type_is_arithmetic(type_lane(type_innermost(type)));
}

Node *expand_declare_zeroed(Context *cx, const Type *type, Name *name) {
    const Type *element = type_unqualified(cx, type_innermost(type));
    Node *zero = build_int(cx, 0);
    if (element->kind == TYPE_VECTOR)
        zero = build_conversion(cx, element, zero);
    const char *value = "$3";
    for (const Type *level = type; level->kind == TYPE_ARRAY; level = level->element)
        value = string_format(cx, "{%s}", value);
    return quote_statement(cx, string_format(cx, "$1 $2 = %s;", value), build_type(cx, type),
                           build_name(cx, name, type), zero);
}

Node *expand_element(const Emitter *emitter, Node *name) {
    for (int i = emitter->tiling->rank; i--;) {
        const Axis *axis = &emitter->tiling->axes[i];
        if (axis_points(axis) > 1)
            name = quote_expression(emitter->cx, "$1[$2]", name,
                                    emitter->names[axis->coordinate].counter);
    }
    return name;
}

static const Type *without_const(Context *cx, const Type *type) {
    return type->kind == TYPE_ARRAY ? type_array(cx, without_const(cx, type->element), type->length)
                                    : type_unqualified(cx, type);
}

static const Type *expanded_type(const Emitter *emitter, const Type *type) {
    for (int i = 0; i < emitter->tiling->rank; i++)
        if (axis_points(&emitter->tiling->axes[i]) > 1)
            type = type_array(emitter->cx, type, axis_points(&emitter->tiling->axes[i]));
    return type;
}

// A CPU's driver may give each of the host's work-items a copy of a private array, on its stack.
static bool lies_in_local_memory(const Emitter *emitter) {
    return emitter->tiling->items == 1 && tiling_points(emitter->tiling) > 1;
}

// Returns the statement that gives the variable zeros.
static Node *declare_expanded(Emitter *emitter, Symbol *variable) {
    Context *cx = emitter->cx;
    const Type *type = without_const(cx, variable->type);
    if (!lies_in_local_memory(emitter)) {
        type = expanded_type(emitter, type);
        return expand_can_zero(type) ? expand_declare_zeroed(cx, type, variable->name)
                                     : build_declaration(cx, type, variable->name, NULL);
    }
    type = expanded_type(emitter, type_qualified(cx, type, SPACE_LOCAL, false));
    emit_local_array(emitter, build_declaration(cx, type, variable->name, NULL), type);
    Node *element = expand_element(emitter, build_name(cx, variable->name, NULL));
    Node *clear = quote_statement(cx, "$1 = 0;", element);
    Nodes code = {&clear, 1, 1};
    for (int axis = 0; axis < MAX_AXES; axis++)
        code = emit_over_axis(emitter, axis, &code);
    return code.items[0];
}

// Whether every bit that it gives is zero.
static bool is_zero(const Node *initializer) {
    const Node *bare = node_strip(initializer);
    Value value;
    if (bare->kind != NODE_INITIALIZERS && bare->kind != NODE_VECTOR)
        return node_is_expression(bare) && constant_evaluate(bare, NULL, &value) &&
               !value_is_true(value) && !(type_is_floating(value.type) && signbit(value.real));
    FOR_EACH_CHILD (element, bare)
        if (element->kind != NODE_TYPE_NAME && !is_zero(element))
            return false;
    return true;
}

// A pointer to the variable may be used anywhere.
static bool outlives(const Symbol *variable, const Nodes *statements) {
    size_t inside = 0;
    FOR_EACH (use, &variable->uses)
        FOR_EACH (statement, statements)
            inside += node_contains(*statement, *use);
    return inside < variable->uses.count || variable->is_escaped;
}

static bool lends_its_type(const Symbol *variable) {
    FOR_EACH (use, &variable->uses)
        if (node_enclosing(*use, NODE_TYPEOF))
            return true;
    return false;
}

static const char *obstacle_of(const Emitter *emitter, const Node *declaration,
                               const Node *variable, bool is_assigned) {
    const Node *initializer = variable->children[VARIABLE_INITIALIZER];
    if (!statement_variable(declaration) || variable->children[VARIABLE_ATTRIBUTES] ||
        node_holds(declaration->children[SPECIFIERS], NODE_ATTRIBUTE) ||
        !symbol_is_private(variable->symbol) || type_innermost(variable->type)->is_realigned)
        return "it is no plain private variable with a declaration of its own and no attribute";
    if (variable->type->kind == TYPE_HANDLE || variable->type->kind == TYPE_UNKNOWN ||
        (variable->type->kind == TYPE_ARRAY && variable->type->length < 0) ||
        (variable->type->record && variable->type->record->has_const_part))
        return "there can be no array of its type";
    if (lies_in_local_memory(emitter) &&
        (!type_is_arithmetic(type_lane(variable->type)) || variable->symbol->is_escaped))
        return "on a CPU that is done only for a number or vector whose address is not taken";
    if (lies_in_local_memory(emitter) && lends_its_type(variable->symbol))
        return "on a CPU that would change what typeof says of it";
    if (is_assigned && (!node_is_expression(initializer) || variable->type->kind == TYPE_ARRAY))
        return "its initializer is a list";
    return NULL;
}

bool expand_variables(Emitter *emitter, Nodes *statements, Nodes *before) {
    Context *cx = emitter->cx;
    Nodes rewritten = {0};
    FOR_EACH (next, statements) {
        Node *statement = *next;
        const Node *variable = statement->kind == NODE_DECLARATION && statement->count > 1
                                   ? statement->children[1]
                                   : NULL;
        if (!variable || !outlives(variable->symbol, statements)) {
            VECTOR_PUSH(cx, &rewritten, statement);
            continue;
        }
        Node *initializer = variable->children[VARIABLE_INITIALIZER];
        const bool is_assigned =
            initializer && !(expand_can_zero(variable->type) && is_zero(initializer));
        const char *obstacle = obstacle_of(emitter, statement, variable, is_assigned);
        if (obstacle)
            return pass_declined(emitter->run, variable,
                                 "'%s' would need a copy for each old work-item, but %s",
                                 variable->name->text, obstacle);
        Node *declaration = declare_expanded(emitter, variable->symbol);
        VECTOR_PUSH(cx, before,
                    is_assigned ? declaration : edit_set_origin(declaration, statement));
        map_add(cx, &emitter->expanded, variable->symbol);
        if (!is_assigned)
            continue;
        Node *assignment =
            quote_statement(cx, "$1 = $2;", build_reference(cx, variable->symbol), initializer);
        VECTOR_PUSH(cx, &rewritten, edit_set_origin(assignment, statement));
    }
    *statements = rewritten;
    return true;
}
