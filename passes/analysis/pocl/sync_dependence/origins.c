#include "passes/analysis/pocl/sync_dependence/origins.h"

#include "frontend/support/map.h"
#include "passes/analysis/access.h"

struct Origins {
    Context *cx;
    Ranges *ranges;
    Map from_ids;      // by Symbol: not NULL while its value stems from an id
    Map partly_shared; // arrays, structs and vectors of which a part may stem from none
};

static bool operation_has_id(const Origins *origins, const Node *value);

Origins *origins_create(Context *cx, const Node *function) {
    Origins *origins = NEW(cx, Origins);
    *origins = (Origins){cx, .ranges = ranges_create(cx, function)};
    return origins;
}

bool origins_last_had_id(const Origins *origins, const Symbol *variable) {
    return map_get(&origins->from_ids, variable);
}

static bool variable_has_id(const Origins *origins, const Symbol *variable) {
    return origins_last_had_id(origins, variable) && !map_has(&origins->partly_shared, variable);
}

// A global id and a local one may leave just the group's.
static bool sum_has_id(const Origins *origins, Polynomial sum) {
    Dimensions global = 0, local = 0;
    for (size_t i = 0; sum.is_valid && i < sum.count; i++) {
        for (int j = 0; j < sum.terms[i].degree; j++) {
            const Atom *atom = sum.terms[i].atoms[j];
            if (atom->kind == ATOM_QUERY && atom->query.dimension >= 0) {
                global |= (Dimensions)(atom->query.kind == QUERY_GLOBAL_ID)
                          << atom->query.dimension;
                local |= (Dimensions)(atom->query.kind == QUERY_LOCAL_ID) << atom->query.dimension;
            } else if (atom->kind == ATOM_VARIABLE) {
                if (variable_has_id(origins, atom->symbol))
                    return true;
            } else if (atom->kind != ATOM_BASE && atom->node &&
                       operation_has_id(origins, node_strip(atom->node))) {
                return true;
            }
        }
    }
    return global != local;
}

// As `id & 0` and `4 * id % 4` do.
static bool may_drop_operand(const Origins *origins, const Node *value, const Node *operand) {
    if (!type_is_integer(value->type))
        return false;
    const Range range = range_of(origins->ranges, value);
    if (range.least == range.most)
        return true;
    if (!node_is_binary(value, OP_BIT_AND) && !node_is_binary(value, OP_REMAINDER))
        return false;
    Polynomial varying = affine_of(origins->cx, operand).value;
    varying.constant = 0;
    return polynomial_is_multiple(varying, 2);
}

// Of what is no sum.
static bool operation_has_id(const Origins *origins, const Node *value) {
    if (effects_of_node(value) & EFFECT_ATOMIC)
        return true;
    if (symbol_is_private(effects_variable(value)))
        return variable_has_id(origins, effects_variable(value));
    if (access_of(origins->cx, value, &(Access){0}))
        return sum_has_id(origins, affine_address(origins->cx, value).value);
    if (call_definition(value))
        return false;
    FOR_EACH_CHILD (operand, value)
        if (node_is_expression(operand) && operand->type && origins_include_id(origins, operand) &&
            !may_drop_operand(origins, value, operand))
            return true;
    return false;
}

bool origins_include_id(const Origins *origins, const Node *value) {
    value = node_strip(value);
    Node *const *operands = value->children;
    if (value->kind == NODE_CONDITIONAL) // its test may become a branch
        return origins_include_id(origins, operands[operands[IF_THEN] ? IF_THEN : IF_CONDITION]) ||
               origins_include_id(origins, operands[IF_ELSE]);
    if (value->kind == NODE_ASSIGN)
        return origins_include_id(origins, operands[LEFT]) ||
               origins_include_id(origins, operands[RIGHT]);
    if (expression_is_logical(value))
        return origins_include_id(origins, operands[RIGHT]);
    if (value->type && (type_is_integer(value->type) || value->type->kind == TYPE_POINTER))
        return sum_has_id(origins, affine_of(origins->cx, value).value);
    return operation_has_id(origins, value);
}

static bool lists_shared_part(const Origins *origins, const Node *value) {
    FOR_EACH_NODE (list, value) {
        if (list->kind == NODE_INITIALIZERS) // it may leave parts zero
            return true;
        for (uint32_t i = 1; list->kind == NODE_VECTOR && i < list->count; i++)
            if (!origins_include_id(origins, list->children[i]))
                return true;
    }
    return false;
}

void origins_note_write(Origins *origins, const Symbol *variable, const Node *value) {
    const bool has_id = origins_include_id(origins, value);
    const bool has_parts =
        !type_is_arithmetic(variable->type) && variable->type->kind != TYPE_POINTER;
    map_put(origins->cx, &origins->from_ids, variable, has_id ? (Node *)value : NULL);
    if (has_parts && (!has_id || lists_shared_part(origins, value)))
        map_add(origins->cx, &origins->partly_shared, variable);
}
