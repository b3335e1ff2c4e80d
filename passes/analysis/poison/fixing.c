#include "passes/analysis/poison/fixing.h"

#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"

enum { MAX_NAMES = 64 }; // that are followed to their values

// An order of floats fixes neither, and that of a loop's test at most what follows no trip.
static bool is_test(const Node *node) {
    if (!node_is_expression(node) || !node->type || node->kind == NODE_PAREN ||
        expression_is_logical(node) || node_is_unary(node, OP_NOT))
        return false;
    const Node *user = node_user(node);
    if (expression_is_comparison(node))
        return node->op == OP_EQUAL || node->op == OP_NOT_EQUAL ||
               !(node_is_loop(user) || type_is_floating(type_lane(node->children[LEFT]->type)) ||
                 type_is_floating(type_lane(node->children[RIGHT]->type)));
    const bool is_condition = (node_is_choice(user) || user->kind == NODE_SWITCH) &&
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
        unknowns += term->degree == 1 && (is_id || is_argument);
    }
    return unknowns > 1;
}

typedef struct Leaves {
    bool has_argument, has_data;
    int names;
} Leaves;

static void find_leaves(const Node *value, Leaves *leaves) {
    leaves->has_data |= (effects_of(value) & (EFFECT_READS_GLOBAL | EFFECT_GLOBAL_ID)) != 0;
    FOR_EACH_NODE (node, value) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!symbol)
            continue;
        leaves->has_argument |= symbol->kind == SYMBOL_PARAMETER || ++leaves->names > MAX_NAMES;
        if (leaves->names <= MAX_NAMES && effects_sole_value(symbol))
            find_leaves(effects_sole_value(symbol), leaves);
    }
}

unsigned fixing_by(Context *cx, Activation *activation, const Node *node, bool reveals_arguments) {
    if (!is_test(node))
        return 0;
    if (!reveals_arguments &&
        (!is_touched(activation, node) ||
         (expression_is_comparison(node) && relates_two_unknowns(cx, activation, node))))
        return 0;
    Leaves leaves = {0};
    find_leaves(node, &leaves);
    return FIXABLE_DATA | (leaves.has_argument && !leaves.has_data ? FIXABLE_ARGUMENTS : 0);
}
