#include "passes/analysis/poison/fixing.h"

#include "frontend/support/map.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison/hazard.h"

enum { MAX_VARIABLES = 64 }; // that are followed from one test

static bool is_test(const Node *node) {
    if (!node_is_expression(node) || !node->type || node->kind == NODE_PAREN ||
        expression_is_logical(node) || node_is_unary(node, OP_NOT))
        return false;
    if (expression_is_comparison(node))
        return true;
    const Node *user = node_user(node);
    const bool is_condition = node_is_loop(user)
                                  ? loop_condition(user) && node_strip(loop_condition(user)) == node
                                  : (node_is_choice(user) || user->kind == NODE_SWITCH) &&
                                        node_strip(user->children[IF_CONDITION]) == node;
    return is_condition || expression_is_logical(user) || node_is_unary(user, OP_NOT) ||
           node->type->kind == TYPE_BOOL;
}

static bool is_touched(Activation *activation, const Node *test) {
    if (!expression_is_comparison(test))
        return constancy_of(activation, test) > CONSTANCY_UNTOUCHED;
    return constancy_of(activation, test->children[LEFT]) > CONSTANCY_UNTOUCHED ||
           constancy_of(activation, test->children[RIGHT]) > CONSTANCY_UNTOUCHED;
}

// Only a bound that becomes a constant can fix the value at which a counter starts.
static bool only_counts(Context *cx, Activation *activation, const Node *test) {
    const Node *loop = node_user(test);
    CountedLoop counted;
    if (!node_is_loop(loop) || loop_analyze(cx, loop, &counted) || !counted.bound ||
        !counted.counter.start)
        return false;
    return loop_evaluate(counted.counter.start, &(Value){0}) ||
           (constancy_of(activation, counted.bound) <= CONSTANCY_UNTOUCHED &&
            !loop_evaluate(counted.bound, &(Value){0}));
}

static bool is_order(const Node *test) {
    return expression_is_comparison(test) && test->op != OP_EQUAL && test->op != OP_NOT_EQUAL;
}

// An order fixes no float, but may fix an integer that one was made of.
static bool orders_floats(const Node *test) {
    return is_order(test) && type_is_floating(type_lane(test->children[LEFT]->type)) &&
           type_is_floating(type_lane(test->children[RIGHT]->type));
}

static bool is_loop_counter(Context *cx, const Symbol *variable) {
    const Node *loop = node_enclosing_loop(variable->declaration);
    return loop_has_constant_trips(cx, loop) &&
           node_contains(loop_init(loop), variable->declaration) &&
           !effects_writes(loop_body(loop), variable);
}

// As `x + j < width` does, in which no constant for j fixes either of the others.
static bool relates_two_unknowns(Context *cx, Activation *activation, const Node *test) {
    const Polynomial difference = polynomial_subtract(cx, affine_of(cx, test->children[LEFT]).value,
                                                      affine_of(cx, test->children[RIGHT]).value);
    int unknowns = 0;
    for (size_t i = 0; difference.is_valid && i < difference.count; i++) {
        const Term *term = &difference.terms[i];
        const Atom *atom = term->atoms[0];
        const bool is_id = atom->kind == ATOM_QUERY && atom->query.kind == QUERY_GLOBAL_ID;
        const bool is_argument = atom->kind == ATOM_VARIABLE && atom->node &&
                                 atom->symbol->kind == SYMBOL_PARAMETER &&
                                 constancy_of(activation, atom->node) == CONSTANCY_UNTOUCHED;
        // Any other term might cancel one of them.
        const bool is_counter = atom->kind == ATOM_VARIABLE && is_loop_counter(cx, atom->symbol);
        if (term->degree > 1 || !(is_id || is_argument || is_counter))
            return false;
        unknowns += !is_counter;
    }
    return unknowns > 1;
}

typedef struct Trace {
    Context *cx;
    Activation *activation;
    Map followed; // Symbols
} Trace;

static bool stems_from_argument(Trace *trace, const Node *value);

static bool holds_argument(Trace *trace, const Symbol *variable) {
    if ((variable->kind == SYMBOL_PARAMETER && !type_is_floating(type_lane(variable->type))) ||
        variable->is_escaped || map_count(&trace->followed) > MAX_VARIABLES)
        return true;
    if (!map_add(trace->cx, &trace->followed, variable))
        return false;
    FOR_EACH (use, &variable->uses)
        if (node_is_live(*use) && (effects_use(*use) & USE_WRITE) &&
            stems_from_argument(trace, node_user(effects_outermost_part(*use))))
            return true;
    return variable->kind == SYMBOL_VARIABLE &&
           stems_from_argument(trace, variable->declaration->children[VARIABLE_INITIALIZER]);
}

// Nothing is learnt of a divisor from its quotient, nor of an address from the data there.
static bool stems_from_argument(Trace *trace, const Node *value) {
    for (const Node *node = value; node;) {
        const bool loads = node->kind != NODE_CALL &&
                           (effects_of_node(node) & (EFFECTS_READ & ~EFFECT_READS_PRIVATE));
        if (loads && constancy_of(trace->activation, node) != CONSTANCY_NEVER)
            return true;
        if (loads || (node != value && hazard_is_divisor(node))) {
            node = node_skip(value, node);
            continue;
        }
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            holds_argument(trace, node->symbol))
            return true;
        node = node_next(value, node);
    }
    return false;
}

// A test that the step leaves as it is may still come to stand alone, once it decides another.
unsigned fixing_by(Context *cx, Activation *activation, const Node *node) {
    if (!is_test(node) || only_counts(cx, activation, node) ||
        (expression_is_comparison(node) && relates_two_unknowns(cx, activation, node)))
        return 0;
    const bool spares_floats =
        orders_floats(node) || (is_order(node) && !is_touched(activation, node));
    const bool has_argument = stems_from_argument(&(Trace){cx, .activation = activation}, node);
    return FIXABLE_INTEGERS | (spares_floats ? 0 : FIXABLE_FLOATS) |
           (has_argument ? FIXABLE_ARGUMENTS : 0);
}
