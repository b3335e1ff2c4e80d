// Finds the code that handles an edge, and guesses which way it goes for most work-items. Each
// guess adds the tests that make it true, so a wrong one costs time, and never a result.
#include "passes/analysis/contraction.h"
#include "passes/transform/interior/interior.h"

static void record(Peeling *peeling, Decision decision) {
    Decision *kept = NEW(peeling->cx, Decision);
    *kept = decision;
    map_put(peeling->cx, &peeling->decided, decision.node, kept);
    VECTOR_PUSH(peeling->cx, &peeling->decisions, kept);
}

static bool is_coordinate(Peeling *peeling, Polynomial value) {
    return coordinate_direction(peeling, value) == 1;
}

static bool is_bound(Peeling *peeling, Polynomial value) {
    return coordinate_direction(peeling, value) == 0;
}

static void decide_comparison(Peeling *peeling, Node *node) {
    const Polynomial sides[2] = {coordinate_of(peeling, node->children[LEFT]),
                                 coordinate_of(peeling, node->children[RIGHT])};
    const int at = is_coordinate(peeling, sides[LEFT]) ? LEFT : RIGHT;
    const Polynomial value = sides[at], bound = sides[!at];
    if (!is_coordinate(peeling, value) || !is_bound(peeling, bound))
        return;
    const Operator op = at == LEFT ? node->op : operator_mirror(node->op);
    const bool is_lower = edge_guess(node->children[at], node->children[!at]).is_lower;
    const bool allows_equal = is_lower ? op == OP_LESS || op == OP_GREATER_EQUAL
                                       : op == OP_GREATER || op == OP_LESS_EQUAL;
    const Polynomial test = is_lower ? bounds_slack(peeling->cx, bound, value, !allows_equal)
                                     : bounds_slack(peeling->cx, value, bound, !allows_equal);
    const bool says_above = op == OP_GREATER || op == OP_GREATER_EQUAL;
    const bool truth = op == OP_NOT_EQUAL || (op != OP_EQUAL && says_above == is_lower);
    if (coordinate_require(peeling, node, &test, 1))
        record(peeling, (Decision){DECIDED_TRUTH, node, .truth = truth});
}

static void decide_limit(Peeling *peeling, Node *call) {
    Polynomial of[4] = {0}, tests[2] = {0};
    for (uint32_t i = 1; i < call->count; i++)
        of[i] = coordinate_of(peeling, call->children[i]);
    const uint32_t at = call->count == 3 && !is_coordinate(peeling, of[1]) ? 2 : 1;
    size_t count = 0;
    for (uint32_t i = 1; i < call->count; i++) {
        if (i == at)
            continue;
        if (!is_bound(peeling, of[i]))
            return;
        const bool is_upper = edge_is_upper_limit(call, i);
        tests[count++] = is_upper ? bounds_slack(peeling->cx, of[at], of[i], 0)
                                  : bounds_slack(peeling->cx, of[i], of[at], 0);
    }
    if (is_coordinate(peeling, of[at]) && coordinate_require(peeling, call, tests, count))
        record(peeling, (Decision){DECIDED_ARGUMENT, call, .argument = at, .value = of[at]});
}

// (x + 1) % n and (x - 1 + n) % n wrap around an edge; `i % width` takes an index apart.
static void decide_remainder(Peeling *peeling, Node *node) {
    Context *cx = peeling->cx;
    const Polynomial whole = coordinate_of(peeling, node->children[LEFT]);
    const Polynomial size = coordinate_of(peeling, node->children[RIGHT]);
    int64_t constant = 0;
    if (!is_coordinate(peeling, whole) || !is_bound(peeling, size) ||
        (polynomial_is_constant(size, &constant) && edge_is_lower(constant)))
        return;
    const Polynomial less = polynomial_subtract(cx, whole, size);
    const bool wraps = size.count > 0 ? less.count < whole.count : whole.constant > constant / 2;
    const Polynomial value = wraps ? less : whole;
    const Polynomial tests[] = {value, bounds_slack(cx, value, size, 1)};
    if ((wraps || whole.count > 1 || whole.constant > 0) &&
        coordinate_require(peeling, node, tests, LENGTH_OF(tests)))
        record(peeling, (Decision){DECIDED_REMAINDER, node, .wraps = wraps, .value = value});
}

static void decide_assignment(Peeling *peeling, Node *node) {
    const Symbol *symbol = expression_symbol(node->children[LEFT]);
    const Decision *given = map_get(&peeling->decided, node_strip(node->children[RIGHT]));
    if (!symbol || !given || node->parent->kind != NODE_EXPRESSION ||
        node_enclosing(node, NODE_BLOCK_VALUE))
        return;
    // The variable as it is read on the right, where it is no store.
    FOR_EACH_NODE (use, node->children[RIGHT])
        if (use->kind == NODE_NAME && use->symbol == symbol) {
            if (polynomial_equal(coordinate_of(peeling, use), given->value) &&
                effects_is_pure(node->children[RIGHT]))
                record(peeling, (Decision){DECIDED_IDLE, .node = node});
            return;
        }
}

// Whether the decisions settle a condition.
static bool is_settled(const Peeling *peeling, const Node *condition, bool *truth) {
    condition = node_strip(condition);
    const Decision *decision = map_get(&peeling->decided, condition);
    if (decision && decision->kind == DECIDED_TRUTH) {
        *truth = decision->truth;
        return true;
    }
    if (node_is_unary(condition, OP_NOT) &&
        is_settled(peeling, condition->children[OPERAND], truth)) {
        *truth = !*truth;
        return true;
    }
    if (!expression_is_logical(condition) || !type_is_integer(condition->type) ||
        !is_settled(peeling, condition->children[LEFT], truth))
        return false;
    return *truth == (condition->op == OP_OR) ||
           is_settled(peeling, condition->children[RIGHT], truth);
}

static void decide_choice(Peeling *peeling, Node *choice) {
    bool truth = false;
    if (!contraction_is_parted_by(choice))
        decide_within(peeling, choice->children[IF_CONDITION]);
    if (!choice->children[IF_THEN] ||
        !is_settled(peeling, choice->children[IF_CONDITION], &truth)) {
        decide_within(peeling, choice->children[IF_THEN]);
        decide_within(peeling, choice->children[IF_ELSE]);
        return;
    }
    Node *taken = choice->children[truth ? IF_THEN : IF_ELSE];
    const Node *skipped = choice->children[truth ? IF_ELSE : IF_THEN];
    if (skipped && !(effects_of(skipped) & EFFECTS_ENTRY))
        map_add(peeling->cx, &peeling->dead, skipped);
    decide_within(peeling, taken);
    if (choice->kind == NODE_CONDITIONAL && choice->type->kind == TYPE_INT) {
        // Tidying will take the arm, so this is not among the decisions to carry out.
        Decision *decision = NEW(peeling->cx, Decision);
        *decision = (Decision){DECIDED_ARGUMENT, choice, .value = coordinate_of(peeling, taken)};
        map_put(peeling->cx, &peeling->decided, choice, decision);
    }
}

void decide_within(Peeling *peeling, Node *root) {
    if (!root || (root->flags & NODE_FALLBACK) || root->kind == NODE_SIZEOF)
        return;
    if (root->kind == NODE_IF || root->kind == NODE_CONDITIONAL) {
        decide_choice(peeling, root);
        return;
    }
    FOR_EACH_CHILD (child, root)
        decide_within(peeling, child);
    if (!node_is_expression(root) || root->kind == NODE_PAREN || !root->type ||
        root->type->kind != TYPE_INT)
        return;
    if (expression_is_comparison(root) && !node_is_loop(node_statement(root)))
        decide_comparison(peeling, root);
    else if (node_is_binary(root, OP_REMAINDER))
        decide_remainder(peeling, root);
    else if (edge_is_limit(root))
        decide_limit(peeling, root);
    else if (root->kind == NODE_ASSIGN && root->op == OP_NONE)
        decide_assignment(peeling, root);
}
