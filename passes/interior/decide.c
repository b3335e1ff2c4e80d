// Finds the code that handles an edge, and guesses which way it goes for most work-items. Each
// guess adds the tests that make it true, so a wrong one costs time, and never a result.
#include "passes/interior/interior.h"

// Each comparison looks at this many uses of its bound, which keeps the time linear.
enum { MAX_USES_SEARCHED = 16 };

static void record(Survey *survey, Decision decision) {
    Decision *kept = NEW(survey->cx, Decision);
    *kept = decision;
    map_put(survey->cx, &survey->decided, decision.node, kept);
    VECTOR_PUSH(survey->cx, &survey->decisions, kept);
}

static bool is_coordinate(Survey *survey, Polynomial value) {
    return coordinate_direction(survey, value) == 1;
}

static bool is_bound(Survey *survey, Polynomial value) {
    return coordinate_direction(survey, value) == 0;
}

// `high - low - gap`, which is zero or more if `low` lies at least `gap` below `high`.
static Polynomial room(Context *cx, Polynomial low, Polynomial high, int64_t gap) {
    return polynomial_subtract(cx, polynomial_subtract(cx, high, low), polynomial_constant(gap));
}

// A radius is subtracted somewhere, as in `width - radius`; a size is not.
static bool is_margin(const Symbol *symbol) {
    for (size_t i = 0; symbol && i < symbol->uses.count && i < MAX_USES_SEARCHED; i++) {
        const Node *use = symbol->uses.items[i], *user = node_user(use);
        if (node_is_unary(user, OP_NEGATE) ||
            (node_is_binary(user, OP_SUBTRACT) && node_strip(user->children[RIGHT]) == use &&
             user->parent->kind != NODE_CONDITIONAL && user->parent->kind != NODE_ASSIGN))
            return true;
    }
    return false;
}

static void decide_comparison(Survey *survey, Node *node) {
    const Polynomial sides[2] = {coordinate_of(survey, node->children[LEFT]),
                                 coordinate_of(survey, node->children[RIGHT])};
    const int at = is_coordinate(survey, sides[LEFT]) ? LEFT : RIGHT;
    const Polynomial value = sides[at], bound = sides[!at];
    if (!is_coordinate(survey, value) || !is_bound(survey, bound))
        return;
    const Operator op = at == LEFT ? node->op : operator_mirror(node->op);
    int64_t constant = 0;
    const bool is_lower = polynomial_is_constant(bound, &constant)
                              ? edge_is_lower(constant)
                              : is_margin(expression_symbol(node->children[!at]));
    const bool allows_equal = is_lower ? op == OP_LESS || op == OP_GREATER_EQUAL
                                       : op == OP_GREATER || op == OP_LESS_EQUAL;
    const Polynomial test = is_lower ? room(survey->cx, bound, value, !allows_equal)
                                     : room(survey->cx, value, bound, !allows_equal);
    const bool says_above = op == OP_GREATER || op == OP_GREATER_EQUAL;
    const bool truth = op == OP_NOT_EQUAL || (op != OP_EQUAL && says_above == is_lower);
    if (coordinate_require(survey, node, &test, 1))
        record(survey, (Decision){DECIDED_TRUTH, node, .truth = truth});
}

static void decide_limit(Survey *survey, Node *call) {
    Polynomial of[4] = {0}, tests[2] = {0};
    for (uint32_t i = 1; i < call->count; i++)
        of[i] = coordinate_of(survey, call->children[i]);
    const uint32_t at = call->count == 3 && !is_coordinate(survey, of[1]) ? 2 : 1;
    size_t count = 0;
    for (uint32_t i = 1; i < call->count; i++) {
        if (i == at)
            continue;
        if (!is_bound(survey, of[i]))
            return;
        const bool is_upper = edge_is_upper_limit(call, i);
        tests[count++] =
            is_upper ? room(survey->cx, of[at], of[i], 0) : room(survey->cx, of[i], of[at], 0);
    }
    if (is_coordinate(survey, of[at]) && coordinate_require(survey, call, tests, count))
        record(survey, (Decision){DECIDED_ARGUMENT, call, .argument = at, .value = of[at]});
}

// (x + 1) % n and (x - 1 + n) % n wrap around an edge; `i % width` takes an index apart.
static void decide_remainder(Survey *survey, Node *node) {
    Context *cx = survey->cx;
    const Polynomial whole = coordinate_of(survey, node->children[LEFT]);
    const Polynomial size = coordinate_of(survey, node->children[RIGHT]);
    int64_t constant = 0;
    if (!is_coordinate(survey, whole) || !is_bound(survey, size) ||
        (polynomial_is_constant(size, &constant) && edge_is_lower(constant)))
        return;
    const Polynomial less = polynomial_subtract(cx, whole, size);
    const bool wraps = size.count > 0 ? less.count < whole.count : whole.constant > constant / 2;
    const Polynomial value = wraps ? less : whole;
    const Polynomial tests[] = {value, room(cx, value, size, 1)};
    if ((wraps || whole.count > 1 || whole.constant > 0) &&
        coordinate_require(survey, node, tests, LENGTH_OF(tests)))
        record(survey, (Decision){DECIDED_REMAINDER, node, .wraps = wraps, .value = value});
}

static void decide_assignment(Survey *survey, Node *node) {
    const Symbol *symbol = expression_symbol(node->children[LEFT]);
    const Decision *given = map_get(&survey->decided, node_strip(node->children[RIGHT]));
    if (!symbol || !given || node->parent->kind != NODE_EXPRESSION ||
        node_enclosing(node, NODE_BLOCK_VALUE))
        return;
    // The variable as it is read on the right, where it is no store.
    FOR_EACH_NODE (use, node->children[RIGHT])
        if (use->kind == NODE_NAME && use->symbol == symbol) {
            if (polynomial_equal(coordinate_of(survey, use), given->value) &&
                effects_is_pure(node->children[RIGHT]))
                record(survey, (Decision){DECIDED_IDLE, .node = node});
            return;
        }
}

// Whether the decisions settle a condition.
static bool is_settled(const Survey *survey, const Node *condition, bool *truth) {
    condition = node_strip(condition);
    const Decision *decision = map_get(&survey->decided, condition);
    if (decision && decision->kind == DECIDED_TRUTH) {
        *truth = decision->truth;
        return true;
    }
    if (node_is_unary(condition, OP_NOT) &&
        is_settled(survey, condition->children[OPERAND], truth)) {
        *truth = !*truth;
        return true;
    }
    if (!expression_is_logical(condition) || !type_is_integer(condition->type) ||
        !is_settled(survey, condition->children[LEFT], truth))
        return false;
    return *truth == (condition->op == OP_OR) ||
           is_settled(survey, condition->children[RIGHT], truth);
}

static void decide_choice(Survey *survey, Node *choice) {
    bool truth = false;
    if (!edge_choice_parts_product(choice))
        decide_within(survey, choice->children[IF_CONDITION]);
    if (!choice->children[IF_THEN] || !is_settled(survey, choice->children[IF_CONDITION], &truth)) {
        decide_within(survey, choice->children[IF_THEN]);
        decide_within(survey, choice->children[IF_ELSE]);
        return;
    }
    Node *taken = choice->children[truth ? IF_THEN : IF_ELSE];
    const Node *skipped = choice->children[truth ? IF_ELSE : IF_THEN];
    if (skipped && !(effects_of(skipped) & EFFECTS_ENTRY))
        map_add(survey->cx, &survey->dead, skipped);
    decide_within(survey, taken);
    if (choice->kind == NODE_CONDITIONAL && choice->type->kind == TYPE_INT) {
        // Tidying will take the arm, so this is not among the decisions to carry out.
        Decision *decision = NEW(survey->cx, Decision);
        *decision = (Decision){DECIDED_ARGUMENT, choice, .value = coordinate_of(survey, taken)};
        map_put(survey->cx, &survey->decided, choice, decision);
    }
}

void decide_within(Survey *survey, Node *root) {
    if (!root || (root->flags & NODE_FALLBACK) || root->kind == NODE_SIZEOF)
        return;
    if (root->kind == NODE_IF || root->kind == NODE_CONDITIONAL) {
        decide_choice(survey, root);
        return;
    }
    FOR_EACH_CHILD (child, root)
        decide_within(survey, child);
    if (!node_is_expression(root) || root->kind == NODE_PAREN || !root->type ||
        root->type->kind != TYPE_INT)
        return;
    if (expression_is_comparison(root) && !node_is_loop(node_statement(root)))
        decide_comparison(survey, root);
    else if (node_is_binary(root, OP_REMAINDER))
        decide_remainder(survey, root);
    else if (edge_is_limit(root))
        decide_limit(survey, root);
    else if (root->kind == NODE_ASSIGN && root->op == OP_NONE)
        decide_assignment(survey, root);
}
