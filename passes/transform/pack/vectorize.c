// Turns expressions of one shape into a vector expression. C converts scalars silently and OpenCL
// converts vectors not at all, so each operand is asked for in the type that its operator works in.
// What the lanes share stays scalar; what has no vector form is computed lane by lane.
#include <string.h>

#include "passes/analysis/contraction.h"
#include "passes/rewrite/substitute.h"
#include "passes/transform/pack/pack.h"

static Node *vector_as(Packing *packing, const Lanes *lanes, const Type *type);
static Node *value_as(Packing *packing, const Lanes *lanes, const Type *type);
static Node *combine(Packing *packing, const Lanes *lanes);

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

static bool are_consecutive(const Packing *packing, const Lanes *lanes) {
    for (int i = 1; i < packing->width; i++)
        if (!vectorize_are_neighbours(packing->cx, lanes->at[0], lanes->at[i], i))
            return false;
    return true;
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

// The vector of which the lanes are the components, in order; or NULL.
static Node *whole_vector(const Packing *packing, const Lanes *lanes) {
    for (int i = 0; i < packing->width; i++) {
        const Node *member = lanes->at[i];
        int selected[SIMD_MAX_LANES];
        if (member->kind != NODE_MEMBER || member->op != OP_DOT ||
            type_width(member->children[OPERAND]->type) != packing->width ||
            swizzle_lanes(member, selected) != 1 || selected[0] != i ||
            !node_equal(member->children[OPERAND], lanes->at[0]->children[OPERAND]))
            return NULL;
    }
    return node_clone(packing->cx, lanes->at[0]->children[OPERAND]);
}

// ---- Arithmetic ----

// Drivers fuse a product with the sum that it feeds, so it must stay a product of the sum's width.
// Nor may one appear: the lanes `(a * b).x`, `(a * b).y` are not fused, and `a * b` would be.
static Node *addend(Packing *packing, const Lanes *lanes, const Type *type) {
    bool has_product = false;
    for (int i = 0; i < packing->width; i++)
        has_product |= contraction_product(lanes->at[i]) && type_equal(lanes->at[i]->type, type);
    if (has_product)
        return node_is_binary(lanes->at[0], OP_MULTIPLY) ? combine(packing, lanes) : NULL;
    Node *value = value_as(packing, lanes, type);
    return type_width(value->type) > 1 && contraction_product(value) ? NULL : value;
}

static Node *as_vector(const Packing *packing, Node *value, const Type *type) {
    return build_conversion(packing->cx, vector_of(packing, type), value);
}

static Node *combine_binary(Packing *packing, const Lanes *lanes) {
    const Node *first = lanes->at[0];
    Operator op = first->op;
    const Type *type = first->type;
    if (expression_is_truth(first) || op == OP_COMMA)
        return NULL;
    Lanes lefts = operands_of(packing, lanes, LEFT), rights = operands_of(packing, lanes, RIGHT);
    for (int i = 0; i < packing->width; i++)
        if (!type_is_arithmetic(lefts.at[i]->type) || !type_is_arithmetic(rights.at[i]->type))
            return NULL;
    bool is_sum = (op == OP_ADD || op == OP_SUBTRACT) && type_is_floating(type);
    Node *left = is_sum ? addend(packing, &lefts, type) : value_as(packing, &lefts, type);
    Node *right = is_sum ? addend(packing, &rights, type) : value_as(packing, &rights, type);
    if (!left || !right)
        return NULL;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT || type_width(right->type) == 1)
        left = as_vector(packing, left, type);
    return build_binary(packing->cx, op, left, right);
}

// Both arms will be evaluated, so each must be harmless, or be evaluated by the test anyway.
static bool may_evaluate_arms(const Node *choice) {
    const Node *test = node_strip(choice->children[IF_CONDITION]);
    for (int arm = IF_THEN; arm <= IF_ELSE; arm++) {
        const Node *value = choice->children[arm];
        if (!value || !(effects_is_harmless(value) || node_equal(value, test->children[LEFT]) ||
                        node_equal(value, test->children[RIGHT])))
            return false;
    }
    return true;
}

static const Type *compared_type(Context *cx, const Node *test) {
    const Type *type = type_common(cx, test->children[LEFT]->type, test->children[RIGHT]->type);
    return type ? type : type_basic(TYPE_UNKNOWN);
}

static Node *combine_choice(Packing *packing, const Lanes *lanes) {
    Context *cx = packing->cx;
    Lanes tests = operands_of(packing, lanes, IF_CONDITION);
    if (!expression_is_comparison(tests.at[0]) || !are_alike(packing, &tests))
        return NULL;
    const Type *type = lanes->at[0]->type, *compared = compared_type(cx, tests.at[0]);
    if (!simd_has_vectors(compared) || compared->kind == TYPE_DOUBLE ||
        type_size(compared) != type_size(type))
        return NULL;
    for (int i = 0; i < packing->width; i++)
        if (!type_equal(compared_type(cx, tests.at[i]), compared) ||
            !may_evaluate_arms(lanes->at[i]))
            return NULL;
    Lanes lefts = operands_of(packing, &tests, LEFT), rights = operands_of(packing, &tests, RIGHT);
    Lanes thens = operands_of(packing, lanes, IF_THEN),
          elses = operands_of(packing, lanes, IF_ELSE);
    Node *left = vector_as(packing, &lefts, compared),
         *right = value_as(packing, &rights, compared);
    Node *then = vector_as(packing, &thens, type), *otherwise = vector_as(packing, &elses, type);
    return quote_expression(cx, "select($1, $2, $3)", otherwise, then,
                            build_binary(cx, tests.at[0]->op, left, right));
}

// convert_uchar4_sat for convert_uchar_sat.
static const char *vector_conversion_name(const Packing *packing, const Node *call) {
    const char *stem =
        string_format(packing->cx, "convert_%s", type_builtin_name(packing->cx, call->type));
    return string_format(packing->cx, "%s%d%s", stem, packing->width,
                         call_name(call) + strlen(stem));
}

static Node *combine_call(Packing *packing, const Lanes *lanes) {
    Context *cx = packing->cx;
    const Node *first = lanes->at[0];
    const Builtin *builtin = call_builtin(first);
    if (!simd_has_call(packing->run, builtin) ||
        (builtin->family != BUILTIN_MATH && builtin->family != BUILTIN_CONVERT))
        return NULL;
    for (uint32_t argument = 0; argument + 1 < first->count; argument++) {
        const Type *type = call_parameter_type(cx, first, argument);
        for (int i = 0; i < packing->width; i++)
            if (!simd_has_vectors(type) ||
                !type_equal(type, call_parameter_type(cx, lanes->at[i], argument)))
                return NULL;
    }
    Nodes arguments = {0};
    for (uint32_t argument = 0; argument + 1 < first->count; argument++) {
        Lanes operands = operands_of(packing, lanes, argument + 1);
        Node *vector = vector_as(packing, &operands, call_parameter_type(cx, first, argument));
        VECTOR_PUSH(cx, &arguments, vector);
    }
    bool converts = builtin->family == BUILTIN_CONVERT;
    return build_builtin_call(
        cx, converts ? vector_conversion_name(packing, first) : call_name(first), &arguments);
}

// A vector of the lanes' own type; NULL if they have no vector form.
static Node *combine(Packing *packing, const Lanes *lanes) {
    const Node *first = lanes->at[0];
    if (!simd_has_vectors(first->type) ||
        (first->type->kind == TYPE_DOUBLE && !expression_needs_double(first)))
        return NULL;
    if (are_consecutive(packing, lanes))
        return load(packing, first);
    if (!are_alike(packing, lanes))
        return NULL;
    switch (first->kind) {
    case NODE_MEMBER:
        return whole_vector(packing, lanes);
    case NODE_BINARY:
        return combine_binary(packing, lanes);
    case NODE_CONDITIONAL:
        return combine_choice(packing, lanes);
    case NODE_CALL:
        return combine_call(packing, lanes);
    case NODE_CAST:
    case NODE_UNARY: {
        if (first->op == OP_NOT || first->op == OP_DEREFERENCE)
            return NULL;
        Lanes operands = operands_of(packing, lanes, first->count - 1);
        Node *operand = vector_as(packing, &operands, first->type);
        return first->kind == NODE_CAST ? operand : build_unary(packing->cx, first->op, operand);
    }
    default:
        return NULL;
    }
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

static Node *gather(Packing *packing, const Lanes *lanes, const Type *type) {
    Nodes elements = {0};
    bool is_free = true;
    for (int i = 0; i < packing->width; i++) {
        is_free &= is_at_hand(lanes->at[i]);
        VECTOR_PUSH(packing->cx, &elements, scalar_as(packing, lanes->at[i], type));
    }
    packing->gathers += !is_free;
    return build_vector(packing->cx, vector_of(packing, type), &elements);
}

// The lanes converted to `type`: a scalar if they are all the same, else a vector.
static Node *value_as(Packing *packing, const Lanes *lanes, const Type *type) {
    if (are_all_equal(packing, lanes))
        return scalar_as(packing, lanes->at[0], type);
    Node *vector = combine(packing, lanes);
    return vector ? as_vector(packing, vector, type) : gather(packing, lanes, type);
}

static Node *vector_as(Packing *packing, const Lanes *lanes, const Type *type) {
    return as_vector(packing, value_as(packing, lanes, type), type);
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
    Node *value = vector_as(packing, &values, type);
    if (row->declared) {
        const Type *vector = type_qualified(cx, vector_of(packing, type), SPACE_PRIVATE,
                                            row->declared->type->is_const);
        return build_declaration(cx, vector, row->declared->name, value);
    }
    Access access;
    Node *target = access_of(cx, targets.at[0], &access) ? aligned_vector(packing, &access)
                                                         : whole_vector(packing, &targets);
    Node *store =
        target ? assign(cx, target, value) : simd_store(cx, value, access_pointer(cx, &access));
    return quote_statement(cx, "$1;", store);
}
