// A test of arguments is sharp unless it has one of the few forms that are known to fix nothing.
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
    bool has_input;   // an argument or a load
    bool has_unknown; // an id or an address
    int names;
} Makeup;

static bool is_counter(const Symbol *variable) {
    return variable->kind == SYMBOL_VARIABLE &&
           variable->declaration->parent->parent->kind == NODE_FOR;
}

static void survey(Makeup *makeup, const Node *value) {
    FOR_EACH_NODE (node, value) {
        const bool is_address = node->kind == NODE_CAST && type_is_integer(node->type) &&
                                expression_is_address(node->children[node->count - 1]);
        makeup->has_unknown |=
            is_address || (node->kind == NODE_CALL && query_is_id(query_of(node).kind));
        makeup->has_input |= (effects_of_node(node) & EFFECTS_READ) != 0;
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (!symbol || !symbol_is_private(symbol) || type_is_address(symbol->type))
            continue;
        if (effects_sole_value(symbol) && ++makeup->names <= MAX_NAMES)
            survey(makeup, effects_sole_value(symbol));
        else
            makeup->has_input |= !is_counter(symbol);
    }
}

// As `pitch % 4 == 0` does.
static bool asks_for_multiple(const Node *test) {
    const Node *left = node_strip(test->children[LEFT]);
    int64_t modulus;
    return test->op == OP_EQUAL && node_is_binary(left, OP_REMAINDER) &&
           loop_evaluate_integer(left->children[RIGHT], &modulus) && modulus <= MOST_ALIGNMENT;
}

// An order fixes an integer only at the end of its type, or together with another order. Passes ask
// for signs, so two of theirs may meet around 0.
static bool orders_argument_loosely(const Node *order, Polynomial sum) {
    const Term *term = sum.is_valid && sum.count == 1 && sum.terms->degree == 1 ? sum.terms : NULL;
    if (!term || llabs(term->factor) != 1 || term->atoms[0]->kind != ATOM_VARIABLE ||
        !symbol_is_fixed_argument(term->atoms[0]->symbol))
        return false;
    const Type *type = term->atoms[0]->symbol->type;
    const bool is_strict =
        (order->op == OP_LESS || order->op == OP_GREATER_EQUAL) == (term->factor > 0);
    // The order parts the values below this one from the others.
    const double edge = -(double)sum.constant * (double)term->factor + (is_strict ? 0 : 1);
    const Range range = range_of_type(type);
    const bool is_signed =
        type_is_signed(order->children[LEFT]->type) && type_is_signed(order->children[RIGHT]->type);
    return type_bits(type) >= 32 && edge != -1 && edge != 0 && (edge != 1 || is_signed) &&
           edge != (double)range.least + 1 && edge != (double)range.most;
}

// The author's tests have been followed already, and a loop's bound stems from one.
static bool is_sharp(Context *cx, const Node *node) {
    if (!expression_is_comparison(node) || !(node->flags & NODE_FRESH) ||
        !type_is_integer(node->children[LEFT]->type) ||
        !type_is_integer(node->children[RIGHT]->type) || node_is_loop(node_user(node)))
        return false;
    Makeup makeup = {0};
    survey(&makeup, node);
    if (!makeup.has_input || makeup.has_unknown || asks_for_multiple(node))
        return false;
    return node->op == OP_EQUAL || node->op == OP_NOT_EQUAL ||
           !orders_argument_loosely(
               node, polynomial_subtract(cx, affine_of(cx, node->children[LEFT]).value,
                                         affine_of(cx, node->children[RIGHT]).value));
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
