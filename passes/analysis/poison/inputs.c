// Follows each test back to the parameters and ids that it stems from.
#include "passes/analysis/poison/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/options.h"
#include "frontend/preprocess/token.h"
#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"

enum { MOST_FACTOR = 1 << 16 }; // a larger one may wrap, and leave a product few values

struct Inputs {
    Context *cx;
    const Givens *givens;
    Map followed; // holders
    Map tested;   // parameters whose integers a test may fix
    Map related;  // arguments, of which two relations to one id may make two equal
    bool reveals_arguments, is_relaxed, are_floats_compared;
    bool is_all_tested, are_floats_tested, are_ids_tested;
    Nodes waiting;   // expressions that are yet to be followed
    Nodes relations; // as `id < n` and `id / n`: they tell nothing of one side without the other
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

static void set_aside(Inputs *inputs, const Node *relation) {
    VECTOR_PUSH(inputs->cx, &inputs->relations, (Node *)relation);
    FOR_EACH_CHILD (side, relation) {
        const Term *term = sole_term(inputs->cx, side);
        for (int i = 0; !is_id(term) && i < term->degree; i++)
            map_add(inputs->cx, &inputs->related, term->atoms[i]->symbol);
    }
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

static void follow_holder(Inputs *inputs, const Symbol *holder) {
    if (!map_add(inputs->cx, &inputs->followed, holder))
        return;
    const GivenList list = givens_of(inputs->givens, holder);
    FOR_EACH (given, &list) {
        inputs->is_all_tested |= !given->value;
        follow_later(inputs, given->value);
    }
}

static void follow_input(Inputs *inputs, const Symbol *parameter, const Type *type) {
    if (type_is_integer(type_lane(type)))
        map_add(inputs->cx, &inputs->tested, parameter);
    follow_holder(inputs, parameter);
}

static void follow_variable(Inputs *inputs, const Symbol *variable) {
    if (givens_cover(inputs->givens, variable))
        follow_holder(inputs, variable);
    else if (variable->kind == SYMBOL_PARAMETER && !variable->is_escaped &&
             type_is_arithmetic(type_lane(variable->type)))
        follow_input(inputs, variable, variable->type);
    else
        inputs->is_all_tested = true;
}

static bool is_float(const Node *node) {
    return type_is_floating(type_lane(node->type));
}

static bool reads_float_pixel(const Node *node) {
    return call_is(node, "read_imagef");
}

static void follow_call(Inputs *inputs, const Node *call) {
    const Builtin *builtin = call_builtin(call);
    const Node *helper = call_definition(call);
    if (helper) {
        follow_holder(inputs, helper->symbol);
    } else if (builtin && (builtin->flags & BUILTIN_PURE)) {
        inputs->are_ids_tested |= builtin->family == BUILTIN_WORK_ITEM;
        inputs->are_floats_tested |=
            builtin->family == BUILTIN_REINTERPRET || builtin->family == BUILTIN_RELATIONAL;
        follow_operands(inputs, call);
    } else {
        inputs->is_all_tested |= !reads_float_pixel(call);
    }
}

static const Symbol *buffer_loaded(const Inputs *inputs, const Node *node) {
    Access load;
    return !inputs->givens->has_stray && access_of(inputs->cx, node, &load)
               ? givens_buffer(inputs->givens, &load)
               : NULL;
}

// A load from a buffer tells nothing of its address. Any other pointer counts as testing all.
static void follow(Inputs *inputs, const Node *node) {
    const bool is_value = node_is_expression(node) && node->type;
    const Symbol *buffer = is_value ? buffer_loaded(inputs, node) : NULL;
    inputs->are_floats_compared |= is_value && is_float(node);
    if (buffer)
        follow_input(inputs, buffer, node->type);
    else if (is_value && is_relation(inputs->cx, node))
        set_aside(inputs, node);
    else if (node->kind == NODE_CALL)
        follow_call(inputs, node);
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

static bool is_zero(const Node *node) {
    Value value;
    return loop_evaluate(node, &value) && !value_is_true(value);
}

// Unless math is relaxed, 0 leaves the sign open, and any mix of < and > leaves NaN.
static bool may_fix_float(const Node *test, bool is_relaxed) {
    if (!expression_is_comparison(test))
        return is_float(test) && is_relaxed;
    const Node *left = test->children[LEFT], *right = test->children[RIGHT];
    const bool is_strict = test->op == OP_LESS || test->op == OP_GREATER;
    return (is_float(left) || is_float(right)) &&
           (is_relaxed || !(is_strict || is_zero(left) || is_zero(right)));
}

// `interior` makes a test of such a limit.
static bool limits_integer(const Node *node) {
    return (call_is(node, "min") || call_is(node, "max") || call_is(node, "clamp")) &&
           !is_float(node);
}

static bool relaxes_math(const Context *cx) {
    FOR_EACH (pragma, &cx->tokens->pragmas)
        if (strstr(pragma->text, "float_control") || strstr(pragma->text, "clang fp"))
            return true;
    return cx->options->finite_math || cx->options->unsafe_math || cx->options->no_signed_zeros;
}

const Inputs *inputs_survey(Context *cx, const Givens *givens, bool reveals_arguments) {
    Inputs *inputs = NEW(cx, Inputs);
    *inputs =
        (Inputs){cx, givens, .reveals_arguments = reveals_arguments, .is_relaxed = relaxes_math(cx),
                 .is_all_tested = !symbol_is_entry_point(givens->root->symbol)};
    FOR_EACH (function, &givens->functions) {
        FOR_EACH_NODE (node, *function) {
            if (reveals_arguments && node->kind == NODE_PARAMETER && node->symbol &&
                type_is_integer(node->symbol->type))
                map_add(cx, &inputs->tested, node->symbol);
            if (!expression_is_test(node) && !limits_integer(node))
                continue;
            inputs->are_floats_tested |= may_fix_float(node, inputs->is_relaxed);
            follow_later(inputs, node);
        }
    }
    follow_all(inputs);
    return inputs;
}

bool inputs_are_relaxed(const Inputs *inputs) {
    return inputs->is_relaxed;
}

bool inputs_are_compared(const Inputs *inputs) {
    return inputs->are_floats_compared;
}

// A pass may test any other integer, as it does an argument.
static bool is_loaded_by_id(const Inputs *inputs, const Node *value) {
    Access load;
    if (!access_of(inputs->cx, value, &load))
        return false;
    const Atoms atoms = polynomial_atoms(inputs->cx, load.address.offset);
    FOR_EACH (atom, &atoms)
        if (atom->kind == ATOM_QUERY && query_is_id(atom->query.kind))
            return true;
    return false;
}

bool inputs_include(const Inputs *inputs, const Node *value) {
    if (inputs->is_all_tested || (inputs->are_floats_tested && is_float(value)))
        return false;
    if (inputs->reveals_arguments && !is_float(value) && !is_loaded_by_id(inputs, value))
        return false;
    const Symbol *symbol = expression_symbol(value);
    const Symbol *input = symbol_is_fixed_argument(symbol) ? symbol : buffer_loaded(inputs, value);
    return input ? !map_has(&inputs->tested, input) && !map_has(&inputs->related, input)
                 : reads_float_pixel(value);
}

bool inputs_hide(const Inputs *inputs, const Node *value) {
    if (inputs_include(inputs, value))
        return givens_of(inputs->givens, buffer_loaded(inputs, value)).count == 0;
    const Term *term = type_is_integer(value->type) ? sole_term(inputs->cx, value) : NULL;
    return !inputs->is_all_tested && is_of_arguments(term) && !is_any_tested(inputs, term);
}
