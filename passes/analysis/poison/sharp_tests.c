// An order fixes an integer only at the end of its type, or together with another order. Passes ask
// for signs, so two of theirs may meet around 0.
#include <stdlib.h>

#include "passes/analysis/affine.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison.h"

enum {
    MAX_NAMES = 64, // that are followed to their values
    MOST_ALIGNMENT = 1024,
};

// What a value is worked out from.
typedef struct Makeup {
    bool has_parameter; // other than as a mere address
    bool has_id;        // or a global size, of which no test is taken to tell
    int names;
} Makeup;

static void survey(Makeup *makeup, const Node *value) {
    FOR_EACH_NODE (node, value) {
        const Effects effects = effects_of_node(node);
        makeup->has_id |= (effects & (EFFECT_GLOBAL_ID | EFFECT_GLOBAL_SIZE)) != 0;
        makeup->has_parameter |= (effects & (EFFECT_READS_GLOBAL | EFFECT_READS_CONSTANT)) != 0;
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!symbol || !symbol_is_private(symbol))
            continue;
        if (!effects_sole_value(symbol))
            makeup->has_parameter |=
                symbol->kind == SYMBOL_PARAMETER && !type_is_address(symbol->type);
        else if (++makeup->names > MAX_NAMES)
            makeup->has_parameter = true;
        else
            survey(makeup, effects_sole_value(symbol));
    }
}

// As `pitch % 4 == 0` is.
static bool asks_for_multiple(const Node *test) {
    const Node *left = node_strip(test->children[LEFT]);
    int64_t modulus;
    return node_is_binary(left, OP_REMAINDER) &&
           loop_evaluate_integer(left->children[RIGHT], &modulus) && modulus <= MOST_ALIGNMENT;
}

// Of a test that is more than a sum of arguments, as `abs(pitch) >= 1` is.
static bool may_hide_argument(const Node *test) {
    Makeup makeup = {0};
    survey(&makeup, test);
    return makeup.has_parameter && !makeup.has_id && !asks_for_multiple(test);
}

// Its bound stems from one of the author's tests.
static bool is_loop_test(const Node *test) {
    return node_is_loop(node_user(test));
}

static bool is_edge(const Node *order, Polynomial sum, const Type *type) {
    const int64_t factor = sum.terms->factor;
    const bool is_strict = (order->op == OP_LESS || order->op == OP_GREATER_EQUAL) == (factor > 0);
    // The order parts the values below this one from the others.
    const double edge = -(double)sum.constant * (double)factor + (is_strict ? 0 : 1);
    const Range range = range_of_type(type);
    const bool is_signed =
        type_is_signed(order->children[LEFT]->type) && type_is_signed(order->children[RIGHT]->type);
    return edge == -1 || edge == 0 || (edge == 1 && !is_signed) ||
           edge == (double)range.least + 1 || edge == (double)range.most;
}

static bool is_sharp(Context *cx, const Node *node) {
    if (!expression_is_comparison(node) || !type_is_integer(node->children[LEFT]->type) ||
        !type_is_integer(node->children[RIGHT]->type))
        return false;
    const Polynomial sum = polynomial_subtract(cx, affine_of(cx, node->children[LEFT]).value,
                                               affine_of(cx, node->children[RIGHT]).value);
    const Atoms atoms = polynomial_atoms(cx, sum);
    bool is_narrow = false;
    FOR_EACH (atom, &atoms) {
        if (atom->kind != ATOM_VARIABLE || !symbol_is_fixed_argument(atom->symbol))
            return !is_loop_test(node) && may_hide_argument(node);
        is_narrow |= type_bits(atom->symbol->type) < 32;
    }
    if (atoms.count == 0)
        return false;
    if (is_narrow || node->op == OP_EQUAL || node->op == OP_NOT_EQUAL)
        return true;
    return sum.count == 1 && (sum.terms->degree > 1 || llabs(sum.terms->factor) != 1 ||
                              is_edge(node, sum, atoms.items->symbol->type));
}

Map poison_find_sharp_tests(Context *cx, const Node *function) {
    Map tests = {0};
    FOR_EACH_NODE (node, function)
        if (is_sharp(cx, node))
            map_add(cx, &tests, node);
    return tests;
}

bool poison_has_new_sharp_test(Context *cx, const Node *function, const Map *known) {
    FOR_EACH_NODE (node, function)
        if (is_sharp(cx, node) && !map_has(known, node))
            return true;
    return false;
}
