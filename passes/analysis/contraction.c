// The rule is clang's, on which PoCL and most vendors' compilers are built.
#include "passes/analysis/contraction.h"

#include <math.h>

#include "frontend/sema/constant.h"
#include "frontend/sema/sema.h"
#include "passes/analysis/effects.h"
#include "passes/framework/annotation.h"

// The operand through which a product could show, whatever the test of a ?: is.
static Node *plain_operand(const Node *node) {
    if (node->kind == NODE_PAREN || node_is_unary(node, OP_NEGATE) || node_is_unary(node, OP_PLUS))
        return node->children[OPERAND];
    if (node->kind == NODE_CAST || node->kind == NODE_VECTOR)
        return node->children[CAST_OPERAND];
    return node_is_binary(node, OP_COMMA) ? node->children[RIGHT] : NULL;
}

static bool is_product(const Node *node) {
    return node_is_binary(node, OP_MULTIPLY) && !type_is_integer(type_lane(node->type));
}

// The operand that the node hands on, so that a driver still sees a product in it; or NULL.
static Node *handed_on(const Node *node) {
    Value condition;
    if (node->kind == NODE_CONDITIONAL &&
        constant_evaluate(node->children[IF_CONDITION], NULL, &condition))
        return node->children[value_is_true(condition) ? IF_THEN : IF_ELSE];
    return plain_operand(node);
}

Node *contraction_product(const Node *expression) {
    while (handed_on(expression))
        expression = handed_on(expression);
    return is_product(expression) ? (Node *)expression : NULL;
}

Node *contraction_operand_of_same_type(const Node *expression) {
    const Node *node = node_strip(expression);
    Node *operand = handed_on(node);
    return operand && type_equal(operand->type, node->type) ? operand : NULL;
}

Node *contraction_product_of_same_type(const Node *expression) {
    while (contraction_operand_of_same_type(expression))
        expression = contraction_operand_of_same_type(expression);
    Node *node = node_strip(expression);
    return is_product(node) && type_is_floating(type_lane(node->type)) ? node : NULL;
}

Node *contraction_other_term(const Node *expression) {
    while (handed_on(expression->parent) == expression)
        expression = expression->parent;
    const Node *sum = expression->parent;
    if (sum->op != OP_ADD && sum->op != OP_SUBTRACT)
        return NULL;
    return sum->children[sum->children[LEFT] == expression ? RIGHT : LEFT];
}

static bool may_yield_product(const Node *node) {
    if (!node)
        return false;
    if (node->kind == NODE_CONDITIONAL)
        return may_yield_product(node->children[IF_THEN]) ||
               may_yield_product(node->children[IF_ELSE]);
    return is_product(node) || may_yield_product(plain_operand(node));
}

bool contraction_is_parted_by(const Node *choice) {
    if (choice->kind != NODE_CONDITIONAL || !may_yield_product(choice))
        return false;
    const Node *term = choice;
    while (term->parent->kind == NODE_CONDITIONAL || plain_operand(term->parent) == term)
        term = term->parent;
    return contraction_other_term(term) != NULL;
}

static bool is_constant_name(const Node *name) {
    const Symbol *symbol = name->symbol;
    return !symbol_is_variable(symbol) || (symbol->type->is_const && !symbol->type->is_volatile &&
                                           node_is(symbol->declaration, NODE_VARIABLE) &&
                                           symbol->declaration->children[VARIABLE_INITIALIZER] &&
                                           expression_may_be_constant(name));
}

bool contraction_is_constant(const Node *expression) {
    if (!expression_may_be_constant(expression))
        return false;
    for (const Node *node = expression; node; node = effects_next(expression, node))
        if (node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
            (node->kind == NODE_NAME && !is_constant_name(node)))
            return false;
    return true;
}

// Variables are followed into their values, so far and no further.
enum { MAX_VARIABLES = 64, MAX_USES = 256 };

typedef struct Propagation {
    Context *cx;
    const Node *unrolled; // the code whose loops count as written out, or NULL
    const Assumptions *assumptions;
    Map seen;
    int variables;
} Propagation;

static bool look_up(void *data, const Node *expression, Value *result) {
    Propagation *propagation = data;
    if (expression->kind != NODE_NAME)
        return false;
    FOR_EACH (assumption, propagation->assumptions)
        if (assumption->variable == expression->symbol)
            return value_convert(assumption->value, expression->type, result);
    const Node *value = effects_sole_value(expression->symbol);
    return value && propagation->variables++ < MAX_VARIABLES &&
           constant_evaluate(value, &(Environment){look_up, data}, result) &&
           value_convert(*result, expression->type, result);
}

static bool evaluate_factor(const Node *product, int side, const Assumptions *assumptions,
                            Value *result) {
    const Environment environment = {look_up, &(Propagation){.assumptions = assumptions}};
    return constant_evaluate(product->children[side], &environment, result) &&
           value_convert(*result, type_lane(product->type), result);
}

static bool is_exact(const Node *product, const Assumptions *assumptions) {
    Value left, right, result;
    const bool has_left = evaluate_factor(product, LEFT, assumptions, &left);
    const bool has_right = evaluate_factor(product, RIGHT, assumptions, &right);
    if (has_left && has_right)
        return value_binary(OP_MULTIPLY, left, right, &result) &&
               fma(left.real, right.real, -result.real) == 0;
    // A power of two leaves the other factor's digits as they are.
    return (has_left || has_right) &&
           fabs(frexp(has_left ? left.real : right.real, &(int){0})) == 0.5;
}

bool contraction_must_stay(const Node *node) {
    const Node *other = node->flags & NODE_FUSED ? contraction_other_term(node) : NULL;
    if (!other)
        return false;
    const Node *rival = contraction_product(other);
    return (rival && node_index(other) == RIGHT) || !is_exact(node, &(Assumptions){0});
}

// ---- What an optimizer can compute ----

static bool is_computable(Propagation *propagation, const Node *expression);

// Whether and how often the write runs.
static bool is_control_computable(Propagation *propagation, const Node *write, const Node *scope) {
    for (const Node *outer = write; outer && outer != scope->parent; outer = outer->parent) {
        if (node_is_loop(outer) && !node_contains(propagation->unrolled, outer))
            return false;
        if ((node_is_choice(outer) || outer->kind == NODE_SWITCH) &&
            !is_computable(propagation, outer->children[IF_CONDITION]))
            return false;
    }
    return true;
}

static bool is_variable_computable(Propagation *propagation, const Symbol *symbol) {
    FOR_EACH (assumption, propagation->assumptions)
        if (assumption->variable == symbol)
            return true;
    if (symbol->kind == SYMBOL_PARAMETER || symbol->type->space == SPACE_LOCAL ||
        (symbol_is_private(symbol) && symbol->is_escaped && !symbol->type->is_const))
        return false;
    if (!map_add(propagation->cx, &propagation->seen, symbol))
        return true;
    if (propagation->variables++ >= MAX_VARIABLES ||
        (symbol->is_changed && symbol->uses.count > MAX_USES) ||
        !is_computable(propagation, symbol->declaration->children[VARIABLE_INITIALIZER]))
        return false;
    for (size_t i = 0; symbol->is_changed && i < symbol->uses.count; i++) {
        const Node *use = symbol->uses.items[i], *write = node_user(effects_outermost_part(use));
        if ((effects_use(use) & USE_WRITE) &&
            !(is_computable(propagation, write) &&
              is_control_computable(propagation, write, symbol->declaration->parent->parent)))
            return false;
    }
    return true;
}

static bool is_computable(Propagation *propagation, const Node *expression) {
    for (const Node *node = expression; node; node = effects_next(expression, node)) {
        if (effects_of_node(node) & (EFFECTS_QUERY | EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL))
            return false;
        if (node->kind == NODE_NAME && symbol_is_variable(node->symbol) &&
            !is_variable_computable(propagation, node->symbol))
            return false;
    }
    return true;
}

void contraction_mark(Context *cx, Node *root) {
    FOR_EACH_NODE (node, root) {
        node->flags &= (uint16_t)~NODE_CONTRACTION;
        if (!node->type || !is_product(node) || !contraction_other_term(node) ||
            contraction_is_constant(node))
            continue;
        node->flags |= NODE_FUSED;
        if (!is_computable(&(Propagation){cx, .assumptions = &(Assumptions){0}}, node))
            node->flags |= NODE_RUN_TIME;
    }
}

Node *contraction_find_rounded(Context *cx, const Node *root, const Node *unrolled,
                               const Assumptions *assumptions) {
    FOR_EACH_NODE (node, root) {
        const Node *other = node->flags & NODE_RUN_TIME ? contraction_other_term(node) : NULL;
        Propagation to_product = {cx, unrolled, .assumptions = assumptions}, to_other = to_product;
        if (other && is_computable(&to_product, node) && !is_computable(&to_other, other) &&
            !is_exact(node, assumptions))
            return node;
    }
    return NULL;
}
