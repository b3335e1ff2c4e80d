// Expressions of one shape as the lanes of rewrite/vectorizer.h: which of their operations can be
// done at once, and how their loads and stores are joined.
#include "frontend/support/map.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/overflow.h"
#include "passes/rewrite/substitute.h"
#include "passes/rewrite/vectorizer.h"
#include "passes/transform/pack/pack.h"

static const Type *vector_of(const Packing *packing, const Type *type) {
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

// ---- Memory ----

static bool element_access(Context *cx, const Node *node, Access *access) {
    return access_of(cx, node, access) && access->kind == ACCESS_LVALUE &&
           access->space != SPACE_PRIVATE && !access->address.is_inside && access->length == 1 &&
           simd_has_vectors(access->type);
}

bool vectorize_are_neighbours(Context *cx, const Node *first, const Node *other, int64_t distance) {
    Access one, two;
    int64_t found;
    return element_access(cx, first, &one) && element_access(cx, other, &two) &&
           type_equal(one.type, two.type) && access_distance(&two, &one, &found) &&
           found == distance;
}

// The pointer as it is for the first vector, in terms that hold before the code; or NULL.
static Node *first_pointer(const Packing *packing, const Access *access) {
    Node *pointer = access_pointer(packing->cx, access);
    if (!effects_is_harmless(pointer))
        return NULL;
    if (!packing->loop)
        return pointer;
    const CountedLoop *counted = packing->loop;
    const Symbol *counter = counted->counter.variable;
    Node *first = guard_first_value(packing->cx, counted);
    Node *rest = substitute_one(packing->cx, access->node, counter, build_int(packing->cx, 0));
    return first && address_is_invariant(rest, counted->loop)
               ? substitute_one(packing->cx, pointer, counter, first)
               : NULL;
}

static bool is_gpu(const Packing *packing) {
    return packing->run->settings->target->kind == TARGET_GPU;
}

// Whether all work-items can pass a test of this offset: `4 * id` can, `4 * id + 1` and `id`
// cannot. With partial=0, no other value that may differ between them is bet on either.
static bool may_be_aligned(const Packing *packing, Polynomial offset) {
    for (size_t i = 0; i < offset.count; i++) {
        const Term *term = &offset.terms[i];
        const Atom *atom = term->atoms[0];
        bool is_argument = atom->kind == ATOM_VARIABLE && atom->symbol->kind == SYMBOL_PARAMETER;
        bool differs = atom->kind == ATOM_QUERY
                           ? query_is_id(atom->query.kind)
                           : !step_integer(packing->run->step, "partial") && !is_argument;
        if (term->degree == 1 && differs && term->factor % packing->width != 0)
            return false;
    }
    return offset.is_valid && offset.constant % packing->width == 0;
}

// GPUs split vloadn into scalar loads, so there it pays to test that a vector pointer will do.
static bool test_alignment(Packing *packing, const Access *access) {
    Context *cx = packing->cx;
    Node *pointer = is_gpu(packing) ? first_pointer(packing, access) : NULL;
    if (!pointer)
        return false;
    int64_t distance;
    FOR_EACH (tested, &packing->aligned)
        if (tested->length >= packing->width && access_distance(access, tested, &distance))
            return distance % packing->width == 0;
    if (!may_be_aligned(packing, address_of_pointer(cx, pointer).relative))
        return false;
    Node *size = build_int(cx, type_size(access->type) * packing->width);
    // The pointer of a loop that makes no trip may overflow.
    if (packing->loop && overflow_find(cx, NULL, pointer, NULL).count > 0) {
        Node *entry = guard_entry_test(cx, packing->loop->loop);
        if (!entry)
            return false;
        guard_add(cx, &packing->alignment, entry);
    }
    guard_add(cx, &packing->alignment, quote_expression(cx, "(size_t)$1 % $2 == 0", pointer, size));
    VECTOR_PUSH(cx, &packing->aligned, *access);
    VECTOR_LAST(&packing->aligned).length = packing->width;
    return true;
}

// An lvalue for the vector that starts at the element; NULL if it may not be aligned.
static Node *aligned_vector(Packing *packing, const Access *access) {
    Context *cx = packing->cx;
    if (!test_alignment(packing, access)) {
        packing->gathers += is_gpu(packing);
        return NULL;
    }
    return simd_cell(cx, vector_of(packing, access->type), access->type,
                     access_pointer(cx, access));
}

static Node *load(Packing *packing, const Node *first) {
    Context *cx = packing->cx;
    Access access;
    access_of(cx, first, &access);
    Node *aligned = aligned_vector(packing, &access);
    return aligned ? aligned : simd_load(cx, packing->width, access_pointer(cx, &access));
}

Node *vectorize_fast_load(Packing *packing, const Node *element) {
    Access access;
    access_of(packing->cx, element, &access);
    return !is_gpu(packing) || test_alignment(packing, &access) ? load(packing, element) : NULL;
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
    return vector_of(packing_of(vectorizer), type);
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
    return build_vector(packing->cx, vector_of(packing, type), &elements);
}

static Node *leaf(const Vectorizer *vectorizer, const Node *expression, const Type *type) {
    Packing *packing = packing_of(vectorizer);
    const Lanes *lanes = lanes_of(vectorizer, expression);
    if (has_form(vectorizer, expression))
        return NULL;
    Node *vector = !has_vectors(expression)                  ? NULL
                   : wraps_rule_out_in_lanes(packing, lanes) ? load(packing, expression)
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
        const Type *vector = type_qualified(cx, vector_of(packing, type), SPACE_PRIVATE,
                                            row->declared->type->is_const);
        return build_declaration(cx, vector, row->declared->name, value);
    }
    Node *target = is_memory ? aligned_vector(packing, &access) : whole_vector(packing, &targets);
    Node *store =
        target ? assign(cx, target, value) : simd_store(cx, value, access_pointer(cx, &access));
    return quote_statement(cx, "$1;", store);
}
