// Expressions of one shape as the lanes of rewrite/vectorizer.h: which of their operations can be
// done at once.
#include "frontend/support/map.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/overflow.h"
#include "passes/rewrite/vectorizer.h"
#include "passes/transform/pack/pack.h"

const Type *vectorize_type(const Packing *packing, const Type *type) {
    return type_vector(packing->cx, type_basic(type->kind), packing->width);
}

static Lanes operands_of(const Packing *packing, const Lanes *lanes, uint32_t index) {
    Lanes operands = {0};
    for (int i = 0; i < packing->width; i++)
        operands.at[i] = node_strip(lanes->at[i]->children[index]);
    return operands;
}

static bool are_all_equal(const Packing *packing, const Lanes *lanes) {
    for (int i = 1; i < packing->width; i++)
        if (!node_equal(lanes->at[0], lanes->at[i]))
            return false;
    return true;
}

// The same operation on operands of the same types.
static bool are_alike(const Packing *packing, const Lanes *lanes) {
    const Node *first = lanes->at[0];
    for (int i = 1; i < packing->width; i++) {
        const Node *other = lanes->at[i];
        if (other->kind != first->kind || other->op != first->op || other->count != first->count ||
            !type_equal(other->type, first->type))
            return false;
        if (first->kind == NODE_CALL && !node_equal(first->children[0], other->children[0]))
            return false;
    }
    return true;
}

// The vector of which the lanes are the components, in order; or NULL. The lanes `(a * b).x` and
// `(a * b).y` are not fused with a sum, and `a * b` would be.
static Node *whole_vector(const Packing *packing, const Lanes *lanes) {
    for (int i = 0; i < packing->width; i++) {
        const Node *member = lanes->at[i];
        int selected[SIMD_MAX_LANES];
        if (member->kind != NODE_MEMBER || member->op != OP_DOT ||
            contraction_product(member->children[OPERAND]) ||
            type_width(member->children[OPERAND]->type) != packing->width ||
            swizzle_lanes(member, selected) != 1 || selected[0] != i ||
            !node_equal(member->children[OPERAND], lanes->at[0]->children[OPERAND]))
            return NULL;
    }
    return node_clone(packing->cx, lanes->at[0]->children[OPERAND]);
}

// ---- Which operations have a vector form ----

static bool can_combine(const Packing *packing, const Lanes *lanes);

// Drivers fuse a product with the sum that it feeds, so it must stay a product of the sum's width.
// They round a product of constants first, so that must not share a vector with one that fuses.
static bool keeps_product(const Packing *packing, const Lanes *terms, const Type *type) {
    for (int i = 1; i < packing->width; i++)
        if (contraction_product(terms->at[i]) &&
            contraction_is_constant(terms->at[i]) != contraction_is_constant(terms->at[0]))
            return false;
    for (int i = 0; i < packing->width; i++)
        if (contraction_product(terms->at[i]) && type_equal(terms->at[i]->type, type))
            return node_is_binary(terms->at[0], OP_MULTIPLY) && can_combine(packing, terms);
    return true;
}

static bool can_combine_binary(const Packing *packing, const Lanes *lanes) {
    const Node *first = lanes->at[0];
    const Lanes lefts = operands_of(packing, lanes, LEFT),
                rights = operands_of(packing, lanes, RIGHT);
    for (int i = 0; i < packing->width; i++)
        if (!type_is_arithmetic(lefts.at[i]->type) || !type_is_arithmetic(rights.at[i]->type))
            return false;
    if (expression_is_logical(first) || first->op == OP_COMMA)
        return false;
    const Type *compared = vectorizer_operands_type(packing->cx, first);
    for (int i = 0; i < packing->width && expression_is_comparison(first); i++)
        if (!simd_has_vectors(compared) || compared->kind == TYPE_DOUBLE ||
            !type_equal(vectorizer_operands_type(packing->cx, lanes->at[i]), compared))
            return false;
    return (first->op != OP_ADD && first->op != OP_SUBTRACT) ||
           (keeps_product(packing, &lefts, first->type) &&
            keeps_product(packing, &rights, first->type));
}

static bool is_harmless(Context *cx, const Node *value) {
    const Nodes operations = overflow_find(cx, NULL, value, NULL);
    FOR_EACH (node, &operations)
        if (!overflow_is_avoidable(cx, *node))
            return false;
    return effects_is_harmless(value);
}

// Both arms will be evaluated, so each must be harmless, or be evaluated by the test anyway.
static bool may_evaluate_arms(Context *cx, const Node *choice) {
    const Node *test = node_strip(choice->children[IF_CONDITION]);
    for (int arm = IF_THEN; arm <= IF_ELSE; arm++) {
        const Node *value = choice->children[arm];
        if (!value || !(is_harmless(cx, value) || node_equal(value, test->children[LEFT]) ||
                        node_equal(value, test->children[RIGHT])))
            return false;
    }
    return true;
}

static bool can_combine_choice(const Packing *packing, const Lanes *lanes) {
    const Lanes tests = operands_of(packing, lanes, IF_CONDITION);
    if (!expression_is_comparison(tests.at[0]) || !can_combine(packing, &tests))
        return false;
    for (int i = 0; i < packing->width; i++)
        if (!may_evaluate_arms(packing->cx, lanes->at[i]))
            return false;
    return true;
}

static bool can_combine_call(const Packing *packing, const Lanes *lanes) {
    const Node *first = lanes->at[0];
    const Builtin *builtin = call_builtin(first);
    if (!simd_has_call(packing->run, builtin) ||
        (builtin->family != BUILTIN_MATH && builtin->family != BUILTIN_CONVERT))
        return false;
    for (uint32_t argument = 0; argument + 1 < first->count; argument++) {
        const Type *type = call_parameter_type(packing->cx, first, argument);
        for (int i = 0; i < packing->width; i++)
            if (!simd_has_vectors(type) ||
                !type_equal(type, call_parameter_type(packing->cx, lanes->at[i], argument)))
                return false;
    }
    return true;
}

static bool has_vectors(const Node *value) {
    return simd_has_vectors(value->type) &&
           (value->type->kind != TYPE_DOUBLE || expression_needs_double(value));
}

static bool can_combine(const Packing *packing, const Lanes *lanes) {
    const Node *first = lanes->at[0];
    if (!has_vectors(first) || !are_alike(packing, lanes))
        return false;
    switch (first->kind) {
    case NODE_BINARY:
        return can_combine_binary(packing, lanes);
    case NODE_CONDITIONAL:
        return can_combine_choice(packing, lanes);
    case NODE_CALL:
        return can_combine_call(packing, lanes);
    case NODE_UNARY:
        return first->op != OP_NOT && first->op != OP_DEREFERENCE;
    default:
        return first->kind == NODE_CAST;
    }
}

// ---- As a source of lanes ----

typedef struct Bundles {
    Packing *packing;
    Map lanes; // from each expression of the first lane
} Bundles;

static void add_bundle(Bundles *bundles, Lanes lanes) {
    Packing *packing = bundles->packing;
    const Node *first = lanes.at[0];
    Lanes *kept = NEW(packing->cx, Lanes);
    *kept = lanes;
    map_put(packing->cx, &bundles->lanes, first, kept);
    if (!can_combine(packing, &lanes))
        return;
    for (uint32_t i = first->kind == NODE_CALL || first->kind == NODE_CAST; i < first->count; i++)
        add_bundle(bundles, operands_of(packing, &lanes, i));
}

static Packing *packing_of(const Vectorizer *vectorizer) {
    return ((const Bundles *)vectorizer->client)->packing;
}

static const Lanes *lanes_of(const Vectorizer *vectorizer, const Node *expression) {
    return map_get(&((const Bundles *)vectorizer->client)->lanes, node_strip(expression));
}

static const Type *wide_type(const Vectorizer *vectorizer, const Type *type) {
    return vectorize_type(packing_of(vectorizer), type);
}

static bool differs(const Vectorizer *vectorizer, const Node *expression) {
    return !are_all_equal(packing_of(vectorizer), lanes_of(vectorizer, expression));
}

static Node *shared(const Vectorizer *vectorizer, const Node *expression) {
    return node_clone(vectorizer->cx, node_strip(expression));
}

static bool has_form(const Vectorizer *vectorizer, const Node *expression) {
    return can_combine(packing_of(vectorizer), lanes_of(vectorizer, expression));
}

static Node *scalar_as(const Packing *packing, const Node *value, const Type *type) {
    Value constant;
    if (value->kind == NODE_NUMBER && !type_equal(value->type, type) &&
        constant_evaluate(value, NULL, &constant) &&
        value_convert(constant, type_basic(type->kind), &constant))
        return build_value(packing->cx, constant);
    return build_conversion(packing->cx, type_basic(type->kind), node_clone(packing->cx, value));
}

// A constant, or what a private variable holds, takes no work to put into a lane.
static bool is_at_hand(const Node *value) {
    const Symbol *variable = effects_variable(value);
    return variable ? variable->type->space == SPACE_PRIVATE
                    : constant_evaluate(value, NULL, &(Value){0});
}

static Node *gather(const Vectorizer *vectorizer, const Node *expression, const Type *type) {
    Packing *packing = packing_of(vectorizer);
    const Lanes *lanes = lanes_of(vectorizer, expression);
    Nodes elements = {0};
    bool is_free = true;
    for (int i = 0; i < packing->width; i++) {
        is_free &= is_at_hand(lanes->at[i]);
        VECTOR_PUSH(packing->cx, &elements, scalar_as(packing, lanes->at[i], type));
    }
    packing->gathers += !is_free;
    return build_vector(packing->cx, vectorize_type(packing, type), &elements);
}

static Node *leaf(const Vectorizer *vectorizer, const Node *expression, const Type *type) {
    Packing *packing = packing_of(vectorizer);
    const Lanes *lanes = lanes_of(vectorizer, expression);
    if (has_form(vectorizer, expression))
        return NULL;
    Node *vector = !has_vectors(expression)                  ? NULL
                   : wraps_rule_out_in_lanes(packing, lanes) ? memory_load(packing, expression)
                                                             : whole_vector(packing, lanes);
    return vector ? vector : gather(vectorizer, expression, type);
}

// If one lane's operation may overflow, the vector's may.
static void speculate(const Vectorizer *vectorizer, const Node *expression, const Node *test) {
    Packing *packing = packing_of(vectorizer);
    const Lanes *arms = lanes_of(vectorizer, expression), *tests = lanes_of(vectorizer, test);
    for (int i = 0; i < packing->width; i++) {
        const Nodes operations = overflow_find(packing->cx, NULL, arms->at[i], tests->at[i]);
        FOR_EACH (node, &operations)
            (*node)->flags |= NODE_SPECULATED;
    }
    FOR_EACH_NODE (node, expression) {
        const Lanes *lanes = map_get(&((const Bundles *)vectorizer->client)->lanes, node);
        for (int i = 1; lanes && i < packing->width && can_combine(packing, lanes); i++)
            node->flags |= lanes->at[i]->flags & NODE_SPECULATED;
    }
}

static Node *vector_as(Packing *packing, const Lanes *lanes, const Type *type) {
    static const LaneSource STATEMENTS = {wide_type, differs, shared,   has_form,
                                          leaf,      gather,  speculate};
    Bundles bundles = {.packing = packing};
    add_bundle(&bundles, *lanes);
    const Vectorizer vectorizer = {packing->cx, packing->width, &STATEMENTS, .client = &bundles};
    Node *holder =
        quote_statement(packing->cx, "$1;", vectorizer_value(&vectorizer, lanes->at[0], type));
    vectorizer_settle(packing->cx, holder);
    for (int i = 0; i < packing->width; i++)
        FOR_EACH_NODE (node, lanes->at[i])
            node->flags &= (uint16_t)~NODE_SPECULATED;
    return node_clone(packing->cx, holder->children[OPERAND]);
}

// ---- Statements ----

// What each lane stores: `a + b` for `a += b`.
static Lanes stored_values(const Packing *packing, const Lanes *assignments) {
    Lanes values = operands_of(packing, assignments, RIGHT);
    for (int i = 0; i < packing->width; i++) {
        const Node *assignment = assignments->at[i];
        if (assignment->op != OP_NONE)
            values.at[i] =
                build_binary(packing->cx, assignment->op, assignment->children[LEFT], values.at[i]);
    }
    return values;
}

static Node *assign(Context *cx, Node *target, Node *value) {
    bool is_update = value->kind == NODE_BINARY && node_equal(value->children[LEFT], target);
    return is_update ? build_assign(cx, value->op, target, value->children[RIGHT])
                     : build_assign(cx, OP_NONE, target, value);
}

Node *vectorize_row(Packing *packing, const Row *row) {
    Context *cx = packing->cx;
    Lanes targets = operands_of(packing, &row->assignments, LEFT);
    Lanes values = stored_values(packing, &row->assignments);
    const Type *type = targets.at[0]->type;
    Access access;
    const bool is_memory = !row->declared && access_of(cx, targets.at[0], &access);
    if (is_memory && !wraps_rule_out_in_lanes(packing, &targets))
        return NULL;
    Node *value = vector_as(packing, &values, type);
    if (row->declared) {
        const Type *vector = type_qualified(cx, vectorize_type(packing, type), SPACE_PRIVATE,
                                            row->declared->type->is_const);
        return build_declaration(cx, vector, row->declared->name, value);
    }
    Node *target =
        is_memory ? memory_aligned_vector(packing, &access) : whole_vector(packing, &targets);
    Node *store =
        target ? assign(cx, target, value) : simd_store(cx, value, access_pointer(cx, &access));
    return quote_statement(cx, "$1;", store);
}
