// Follows each test back to the parameters and ids that it stems from.
#include "passes/analysis/poison/inputs.h"

#include <stdlib.h>

#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/access.h"

enum { MOST_FACTOR = 1 << 16 }; // a larger one may wrap, and leave a product few values

struct Inputs {
    Context *cx;
    Accesses stores;
    Map stored;   // buffers
    Map followed; // variables, parameters and buffers
    Map tested;   // parameters whose integers a test may fix
    bool is_all_tested, are_floats_tested, are_ids_tested;
    bool is_any_stored; // through a pointer of unknown origin
    Nodes waiting;      // expressions that are yet to be followed
    Nodes relations;    // as `id < n` and `id / n`: they tell nothing of one side without the other
};

// ---- Relations ----

// The one term of a sum, beside its constant; or NULL.
static const Term *sole_term(Context *cx, const Node *value) {
    const Polynomial sum = affine_of(cx, value).value;
    return sum.is_valid && sum.count == 1 && llabs(sum.terms[0].factor) <= MOST_FACTOR ? sum.terms
                                                                                       : NULL;
}

static bool is_id(const Term *term) {
    const Atom *atom = term && term->degree == 1 ? term->atoms[0] : NULL;
    return atom && atom->kind == ATOM_QUERY && atom->query.kind == QUERY_GLOBAL_ID &&
           atom->query.dimension >= 0;
}

static bool is_of_arguments(const Term *term) {
    for (int i = 0; term && i < term->degree; i++)
        if (term->atoms[i]->kind != ATOM_VARIABLE ||
            !symbol_is_fixed_argument(term->atoms[i]->symbol))
            return false;
    return term != NULL;
}

static bool is_any_tested(const Inputs *inputs, const Term *term) {
    for (int i = 0; i < term->degree; i++)
        if (is_id(term) ? inputs->are_ids_tested : map_has(&inputs->tested, term->atoms[i]->symbol))
            return true;
    return false;
}

static bool is_order(const Node *node) {
    return expression_is_comparison(node) && node->op != OP_EQUAL && node->op != OP_NOT_EQUAL;
}

static bool is_relation(Context *cx, const Node *node) {
    const bool divides = node_is_binary(node, OP_DIVIDE) || node_is_binary(node, OP_REMAINDER);
    if ((!divides && !is_order(node)) || !type_is_integer(node->children[LEFT]->type) ||
        !type_is_integer(node->children[RIGHT]->type))
        return false;
    const Term *left = sole_term(cx, node->children[LEFT]);
    const Term *right = sole_term(cx, node->children[RIGHT]);
    if (divides)
        return is_id(left) && is_of_arguments(right);
    return ((is_id(left) && is_of_arguments(right)) || (is_id(right) && is_of_arguments(left))) &&
           left->factor == 1 && right->factor == 1;
}

// ---- Following tests ----

static void follow_later(Inputs *inputs, const Node *value) {
    if (value)
        VECTOR_PUSH(inputs->cx, &inputs->waiting, (Node *)value);
}

static void follow_operands(Inputs *inputs, const Node *node) {
    FOR_EACH_CHILD (operand, node)
        follow_later(inputs, operand);
}

static void follow_variable(Inputs *inputs, const Symbol *variable) {
    const Type *lane = type_lane(variable->type);
    inputs->is_all_tested |= variable->is_escaped || !type_is_arithmetic(lane);
    if (!map_add(inputs->cx, &inputs->followed, variable))
        return;
    if (variable->kind == SYMBOL_VARIABLE)
        follow_later(inputs, variable->declaration->children[VARIABLE_INITIALIZER]);
    else if (type_is_integer(lane))
        map_add(inputs->cx, &inputs->tested, variable);
    FOR_EACH (use, &variable->uses)
        if (node_is_live(*use) && (effects_use(*use) & USE_WRITE))
            follow_later(inputs, node_user(effects_outermost_part(*use)));
}

// The parameter through which it reaches the host's memory, or NULL.
static const Symbol *buffer_of(const Access *access) {
    const Symbol *root = access->address.root;
    const bool is_hosts = access->space == SPACE_GLOBAL || access->space == SPACE_CONSTANT;
    return is_hosts && root && root->kind == SYMBOL_PARAMETER ? root : NULL;
}

// A load from a buffer tells nothing of its address, but may give what was stored.
static void follow_load(Inputs *inputs, const Access *load) {
    const Symbol *buffer = buffer_of(load);
    if (!buffer || inputs->is_any_stored) {
        inputs->is_all_tested = true;
        return;
    }
    if (!type_is_floating(type_lane(load->type)))
        map_add(inputs->cx, &inputs->tested, buffer);
    if (!map_add(inputs->cx, &inputs->followed, buffer))
        return;
    FOR_EACH (store, &inputs->stores) {
        if (store->address.root != buffer)
            continue;
        inputs->is_all_tested |= store->kind != ACCESS_LVALUE;
        inputs->are_floats_tested |= store->type != load->type;
        follow_later(inputs, node_user(store->node));
    }
}

static void follow_call(Inputs *inputs, const Node *call, const Builtin *builtin) {
    inputs->is_all_tested |= !builtin || !(builtin->flags & BUILTIN_PURE);
    if (inputs->is_all_tested)
        return;
    inputs->are_ids_tested |= builtin->family == BUILTIN_WORK_ITEM;
    inputs->are_floats_tested |=
        builtin->family == BUILTIN_REINTERPRET || builtin->family == BUILTIN_RELATIONAL;
    follow_operands(inputs, call);
}

static void follow(Inputs *inputs, const Node *node) {
    Access access;
    if (!node_is_expression(node) || !node->type)
        follow_operands(inputs, node);
    else if (is_relation(inputs->cx, node))
        VECTOR_PUSH(inputs->cx, &inputs->relations, (Node *)node);
    else if (access_of(inputs->cx, node, &access))
        follow_load(inputs, &access);
    else if (node->kind == NODE_CALL)
        follow_call(inputs, node, call_builtin(node));
    else if (node->kind == NODE_NAME && symbol_is_variable(node->symbol))
        follow_variable(inputs, node->symbol);
    else
        follow_operands(inputs, node);
}

static bool is_any_side_tested(const Inputs *inputs) {
    FOR_EACH (relation, &inputs->relations)
        FOR_EACH_CHILD (side, *relation)
            if (is_any_tested(inputs, sole_term(inputs->cx, side)))
                return true;
    return false;
}

static void follow_all(Inputs *inputs) {
    while (inputs->waiting.count > 0 && !inputs->is_all_tested) {
        follow(inputs, inputs->waiting.items[--inputs->waiting.count]);
        if (inputs->waiting.count > 0 || !is_any_side_tested(inputs))
            continue;
        FOR_EACH (relation, &inputs->relations)
            follow_operands(inputs, *relation);
        inputs->relations.count = 0;
    }
}

// ---- The survey ----

// No < and > of floats add up to ==, since they leave NaN. They may still fix an integer in one.
static bool may_fix_float(const Node *test) {
    if (!expression_is_comparison(test))
        return type_is_floating(type_lane(test->type));
    return test->op != OP_LESS && test->op != OP_GREATER &&
           (type_is_floating(type_lane(test->children[LEFT]->type)) ||
            type_is_floating(type_lane(test->children[RIGHT]->type)));
}

// Whatever it is given, a helper may test.
static void follow_helper(Inputs *inputs, const Node *call) {
    inputs->are_ids_tested = inputs->are_floats_tested = true;
    follow_operands(inputs, call);
}

const Inputs *inputs_survey(Context *cx, const Node *kernel) {
    Inputs *inputs = NEW(cx, Inputs);
    inputs->cx = cx;
    const Accesses accesses = accesses_of(cx, kernel);
    FOR_EACH (access, &accesses) {
        if (!access->writes || access->space == SPACE_PRIVATE || access->space == SPACE_LOCAL)
            continue;
        VECTOR_PUSH(cx, &inputs->stores, *access);
        if (buffer_of(access))
            map_add(cx, &inputs->stored, buffer_of(access));
        else
            inputs->is_any_stored = true;
    }
    FOR_EACH_NODE (node, kernel) {
        if (node->kind == NODE_CALL && !call_builtin(node))
            follow_helper(inputs, node);
        if (expression_is_test(node)) {
            inputs->are_floats_tested |= may_fix_float(node);
            follow_later(inputs, node);
        }
    }
    follow_all(inputs);
    return inputs;
}

static bool is_untested(const Inputs *inputs, const Symbol *parameter, const Type *type) {
    return !map_has(&inputs->tested, parameter) &&
           !(inputs->are_floats_tested && type_is_floating(type_lane(type)));
}

bool inputs_include(const Inputs *inputs, const Node *value) {
    if (!inputs || inputs->is_all_tested)
        return false;
    Access load;
    if (access_of(inputs->cx, value, &load))
        return buffer_of(&load) && !inputs->is_any_stored &&
               !map_has(&inputs->stored, buffer_of(&load)) &&
               is_untested(inputs, buffer_of(&load), load.type);
    const Symbol *symbol = expression_symbol(value);
    return symbol_is_fixed_argument(symbol) && is_untested(inputs, symbol, symbol->type);
}

bool inputs_hide(const Inputs *inputs, const Node *value) {
    if (!inputs || inputs->is_all_tested || !type_is_integer(value->type))
        return inputs_include(inputs, value);
    const Term *term = sole_term(inputs->cx, value);
    return is_of_arguments(term) ? !is_any_tested(inputs, term) : inputs_include(inputs, value);
}
