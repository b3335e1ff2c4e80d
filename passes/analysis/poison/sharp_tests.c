// A test of arguments is sharp unless it has one of the few forms that are known to fix nothing.
#include <math.h>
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

// An order of a wide argument and a constant, which parts the values below `edge` from the others.
typedef struct Cut {
    const Node *test;
    const Symbol *argument;
    double edge;
} Cut;

typedef VECTOR(Cut) Cuts;

static bool read_cut(Context *cx, const Node *test, Cut *cut) {
    const Polynomial sum = polynomial_subtract(cx, affine_of(cx, test->children[LEFT]).value,
                                               affine_of(cx, test->children[RIGHT]).value);
    const Term *term = sum.is_valid && sum.count == 1 && sum.terms->degree == 1 ? sum.terms : NULL;
    if (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL || !term || llabs(term->factor) != 1 ||
        term->atoms[0]->kind != ATOM_VARIABLE || !symbol_is_fixed_argument(term->atoms[0]->symbol))
        return false;
    const bool is_strict =
        (test->op == OP_LESS || test->op == OP_GREATER_EQUAL) == (term->factor > 0);
    *cut = (Cut){test, term->atoms[0]->symbol,
                 -(double)sum.constant * (double)term->factor + (is_strict ? 0 : 1)};
    return type_bits(cut->argument->type) >= 32;
}

static bool is_signed(const Node *test) {
    return type_is_signed(test->children[LEFT]->type) &&
           type_is_signed(test->children[RIGHT]->type);
}

// It fixes the argument only at the end of a type, or together with a neighbour. An unsigned order
// has a second edge at 0.
static bool leaves_one_value(const Cut *cut, const Cuts *all) {
    FOR_EACH (other, all)
        if (other->argument == cut->argument && (fabs(other->edge - cut->edge) == 1 ||
                                                 (!is_signed(other->test) && fabs(cut->edge) <= 1)))
            return true;
    const Range range = range_of_type(cut->argument->type);
    return cut->edge == (double)range.least + 1 || cut->edge == (double)range.most;
}

// The author's tests have been followed already, and a loop's bound stems from one.
static bool may_tell_of_input(const Node *node) {
    if (!expression_is_comparison(node) || !(node->flags & NODE_FRESH) ||
        !type_is_integer(node->children[LEFT]->type) ||
        !type_is_integer(node->children[RIGHT]->type) || node_is_loop(node_user(node)))
        return false;
    Makeup makeup = {0};
    survey(&makeup, node);
    return makeup.has_input && !makeup.has_unknown && !asks_for_multiple(node);
}

bool poison_has_sharp_test(Context *cx, const Node *function) {
    Cuts cuts = {0};
    FOR_EACH_NODE (node, function) {
        Cut cut;
        if (!may_tell_of_input(node))
            continue;
        if (!read_cut(cx, node, &cut))
            return true;
        VECTOR_PUSH(cx, &cuts, cut);
    }
    FOR_EACH (cut, &cuts)
        if (leaves_one_value(cut, &cuts))
            return true;
    return false;
}
