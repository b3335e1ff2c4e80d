// Advice on branches and barriers that work-items disagree about.
#include "passes/lint/check.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/polynomial.h"

// In nodes: a few lines. Compilers turn shorter arms into selects.
enum { LONG_ARM = 40, SHORT_PERIOD = 8 };

// `if (a > b) a = b;` and its mirror images.
static bool is_clip(const Node *branch) {
    const Node *test = node_strip(branch->children[IF_CONDITION]);
    const Node *store = statement_assignment(branch->children[IF_THEN]);
    if (!store || branch->children[IF_ELSE] || !expression_is_comparison(test) ||
        test->op == OP_EQUAL || test->op == OP_NOT_EQUAL)
        return false;
    for (int side = LEFT; side <= RIGHT; side++)
        if (node_equal(store->children[LEFT], test->children[side]) &&
            node_equal(store->children[RIGHT], test->children[1 - side]))
            return true;
    return false;
}

static bool counts_along_x(Context *cx, const Node *expression) {
    Polynomial value = polynomial_of(cx, expression, POLYNOMIAL_INDEX);
    for (size_t i = 0; i < value.count; i++) {
        const Term *term = &value.terms[i];
        const Atom *atom = term->atoms[0];
        if (term->degree == 1 && term->factor % 2 != 0 && atom->kind == ATOM_QUERY &&
            query_is_id(atom->query.kind) && atom->query.dimension == 0)
            return true;
    }
    return false;
}

// `x % 2`, `x & 3`: every wave has lanes on both sides.
static bool alternates(Context *cx, const Node *condition) {
    FOR_EACH_NODE (node, condition) {
        int64_t period;
        if ((node_is_binary(node, OP_REMAINDER) || node_is_binary(node, OP_BIT_AND)) &&
            polynomial_is_constant(polynomial_of(cx, node->children[RIGHT], 0), &period) &&
            period > 0 && period <= SHORT_PERIOD && counts_along_x(cx, node->children[LEFT]))
            return true;
    }
    return false;
}

static bool has_two_long_arms(const Node *branch) {
    return branch->children[IF_ELSE] && node_size(branch->children[IF_THEN]) >= LONG_ARM &&
           node_size(branch->children[IF_ELSE]) >= LONG_ARM;
}

void lint_divergent_branch(Lint *lint) {
    FOR_EACH_NODE (branch, lint->function) {
        const Node *condition = branch->kind == NODE_IF ? branch->children[IF_CONDITION] : NULL;
        if (!condition || !(uniformity_of(lint->uniformity, condition) & 1))
            continue;
        if (is_clip(branch)) {
            if (lint_advise(lint, branch->parent, branch,
                            "work-items branch apart only to take a minimum or maximum, which "
                            "hinders vector code; use min or max"))
                lint_offer(lint, (Cure){"minmax", .is_local = true});
        } else if (alternates(lint->cx, condition) && has_two_long_arms(branch)) {
            lint_advise(lint, branch, branch,
                        "neighbouring work-items take different arms of this 'if', so a GPU runs "
                        "both for all of them; let one work-item handle both cases, or give each "
                        "arm a range of ids of its own");
        }
    }
}

void lint_divergent_barrier(Lint *lint) {
    FOR_EACH_NODE (call, lint->function)
        if (call->kind == NODE_CALL && (effects_of_node(call) & EFFECT_BARRIER) &&
            uniformity_of_control(lint->uniformity, call))
            lint_advise(lint, lint->function, call,
                        "whether a work-item reaches this barrier depends on its id, and a group "
                        "that disagrees may hang; guard the work, not the barrier");
}
