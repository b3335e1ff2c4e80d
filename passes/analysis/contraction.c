// The rule is clang's, on which PoCL and most vendors' compilers are built.
#include "passes/analysis/contraction.h"

#include <math.h>

#include "frontend/sema/constant.h"
#include "frontend/sema/sema.h"
#include "passes/analysis/affine.h"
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
    const Node *place; // where the value is wanted
    Map computable;    // Symbol to NULL if it is not
    int variables;
} Propagation;

static bool look_up(void *data, const Node *expression, Value *result) {
    Propagation *propagation = data;
    if (expression->kind != NODE_NAME)
        return false;
    FOR_EACH (assumption, propagation->assumptions)
        if (assumption->variable == expression->symbol)
            return assumption->value.type &&
                   value_convert(assumption->value, expression->type, result);
    const Node *value = effects_sole_value(expression->symbol);
    return value && propagation->variables++ < MAX_VARIABLES &&
           constant_evaluate(value, &(Environment){look_up, data}, result) &&
           value_convert(*result, expression->type, result);
}

static bool evaluate(const Node *expression, const Assumptions *assumptions, Value *result) {
    const Environment environment = {look_up, &(Propagation){.assumptions = assumptions}};
    return constant_evaluate(expression, &environment, result);
}

static bool evaluate_factor(const Node *product, int side, const Assumptions *assumptions,
                            Value *result) {
    return evaluate(product->children[side], assumptions, result) &&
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

// Without a loop around both, a write that follows the sum or lies in another arm does not.
static bool may_reach(const Node *write, const Node *place, const Node *scope) {
    const Node *common = write;
    while (common->parent && !node_contains(common, place))
        common = common->parent;
    const Node *loop = node_is_loop(common) ? common : node_enclosing_loop(common);
    if (loop && node_contains(scope, loop))
        return true;
    const Node *own = node_child_holding(common, write), *other = node_child_holding(common, place);
    return own && other && node_index(own) < node_index(other) &&
           !(common->kind == NODE_IF && node_index(own) == IF_THEN);
}

// Whether and how often the write runs, given that the sum does.
static bool is_control_computable(Propagation *propagation, const Node *write, const Node *scope) {
    for (const Node *outer = write; outer && outer != scope->parent; outer = outer->parent) {
        if (node_is_loop(outer) && !node_contains(propagation->unrolled, outer))
            return false;
        if ((node_is_choice(outer) || outer->kind == NODE_SWITCH) &&
            !node_contains(outer, propagation->place) &&
            !is_computable(propagation, outer->children[IF_CONDITION]))
            return false;
    }
    return true;
}

static bool are_values_computable(Propagation *propagation, const Symbol *symbol) {
    if (propagation->variables++ >= MAX_VARIABLES ||
        (symbol->is_changed && symbol->uses.count > MAX_USES) ||
        !is_computable(propagation, symbol->declaration->children[VARIABLE_INITIALIZER]))
        return false;
    for (size_t i = 0; symbol->is_changed && i < symbol->uses.count; i++) {
        const Node *use = symbol->uses.items[i], *write = node_user(effects_outermost_part(use));
        const Node *scope = symbol->declaration->parent->parent;
        if ((effects_use(use) & USE_WRITE) && node_is_live(use) &&
            may_reach(write, propagation->place, scope) &&
            !(is_computable(propagation, write) &&
              is_control_computable(propagation, write, scope)))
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
    // While its values are looked at, those that mention it count as computable.
    if (!map_has(&propagation->computable, symbol)) {
        map_put(propagation->cx, &propagation->computable, symbol, propagation);
        if (!are_values_computable(propagation, symbol))
            map_put(propagation->cx, &propagation->computable, symbol, NULL);
    }
    return map_get(&propagation->computable, symbol);
}

// As `(i + 3) - (i - 3)` does.
static bool cancels_unknowns(Propagation *propagation, const Node *node) {
    if (!node_is_binary(node, OP_SUBTRACT) || !type_is_integer(node->type))
        return false;
    const Polynomial difference = affine_of(propagation->cx, node).value;
    const Atoms atoms = polynomial_atoms(propagation->cx, difference);
    FOR_EACH (atom, &atoms)
        if (atom->kind != ATOM_VARIABLE || !is_variable_computable(propagation, atom->symbol))
            return false;
    return difference.is_valid;
}

static bool is_computable(Propagation *propagation, const Node *expression) {
    for (const Node *node = expression; node;) {
        if (cancels_unknowns(propagation, node)) {
            node = node_skip(expression, node);
            continue;
        }
        if (effects_of_node(node) & (EFFECTS_QUERY | EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL))
            return false;
        if (node->kind == NODE_NAME && symbol_is_variable(node->symbol) &&
            !is_variable_computable(propagation, node->symbol))
            return false;
        node = effects_next(expression, node);
    }
    return true;
}

// ---- Products that it would round ----

// Helpers are inlined before that, and are looked into so deep.
enum { MAX_CALL_DEPTH = 2 };

static bool is_known_at(Propagation knowledge, const Node *expression) {
    knowledge.place = expression;
    return is_computable(&knowledge, expression);
}

static Node *find_rounded(Propagation knowledge, const Node *root, int depth);

static bool holds_floats(const Type *type) {
    return type && (type_is_floating(type) || holds_floats(type->element));
}

// The helper that the node calls, if floats go into it or come out.
static const Node *floating_helper(const Node *node) {
    for (uint32_t i = 0; node->kind == NODE_CALL && i < node->count; i++)
        if (holds_floats(i ? node->children[i]->type : node->type))
            return call_definition(node);
    return NULL;
}

static bool call_rounds(Propagation knowledge, const Node *call, int depth) {
    const Node *helper = floating_helper(call), *declarator = function_declarator(helper);
    Assumptions arguments = {0};
    for (uint32_t i = 1; i < call->count && i < declarator->count; i++) {
        Assumption argument = {.variable = declarator->children[i]->symbol};
        if (!is_known_at(knowledge, call->children[i]))
            continue;
        if (!evaluate(call->children[i], knowledge.assumptions, &argument.value))
            argument.value = (Value){0};
        VECTOR_PUSH(knowledge.cx, &arguments, argument);
    }
    return arguments.count > 0 && depth < MAX_CALL_DEPTH &&
           find_rounded((Propagation){knowledge.cx, .assumptions = &arguments}, helper, depth + 1);
}

static bool product_rounds(Propagation knowledge, const Node *product) {
    const Node *other = contraction_other_term(product);
    return other && is_known_at(knowledge, product) && !is_known_at(knowledge, other) &&
           !is_exact(product, knowledge.assumptions);
}

static Node *find_rounded(Propagation knowledge, const Node *root, int depth) {
    FOR_EACH_NODE (node, root)
        if ((node->flags & NODE_RUN_TIME) &&
            (floating_helper(node) ? call_rounds(knowledge, node, depth)
                                   : product_rounds(knowledge, node)))
            return node;
    return NULL;
}

void contraction_mark(Context *cx, Node *root) {
    const Propagation knowledge = {cx, .assumptions = &(Assumptions){0}};
    FOR_EACH_NODE (node, root) {
        node->flags &= (uint16_t)~NODE_CONTRACTION;
        if (node->type && is_product(node) && contraction_other_term(node) &&
            !contraction_is_constant(node))
            node->flags |= is_known_at(knowledge, node) ? NODE_FUSED : NODE_CONTRACTION;
        else if (floating_helper(node) && !call_rounds(knowledge, node, 0))
            node->flags |= NODE_RUN_TIME;
    }
}

Node *contraction_find_rounded(Context *cx, const Node *root, const Node *unrolled,
                               const Assumptions *assumptions) {
    return find_rounded((Propagation){cx, unrolled, .assumptions = assumptions}, root, 0);
}
