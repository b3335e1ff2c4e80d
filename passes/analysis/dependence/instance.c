// The affine analysis gives the addresses of lvalues and pointers. What is added here is how far an
// access reaches from there, for lanes, vloadn, vstoren and atomics too.
#include "passes/analysis/dependence/instance.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/sema.h"

typedef struct Bytes {
    Affine address;
    int64_t size; // not positive if it is not known
} Bytes;

static Bytes at_pointer(const Reading *reading, const Node *pointer) {
    return (Bytes){affine_read(reading, pointer, pointer->type), type_size(pointer->type->element)};
}

// From the first lane that a swizzle selects to the last.
static Bytes narrow_to_lanes(Context *cx, Bytes vector, const Node *swizzle) {
    int lanes[16];
    const int count = swizzle_lanes(swizzle, lanes);
    int first = lanes[0], last = lanes[0];
    for (int i = 1; i < count; i++) {
        first = lanes[i] < first ? lanes[i] : first;
        last = lanes[i] > last ? lanes[i] : last;
    }
    const int64_t lane = type_size(type_lane(swizzle->type));
    vector.address.value =
        polynomial_add(cx, vector.address.value, polynomial_constant(first * lane));
    vector.size = (last - first + 1) * lane;
    return vector;
}

// A part whose place is not known stands for its whole.
static Bytes of_lvalue(const Reading *reading, const Node *lvalue, bool tells_lanes_apart) {
    const Node *node = node_strip(lvalue);
    const Bytes own = {affine_read_address(reading, node), type_size(node->type)};
    if (own.address.value.is_valid || (node->kind != NODE_MEMBER && node->kind != NODE_INDEX))
        return own;
    const Node *whole = node_strip(node->children[OPERAND]);
    if (node->op == OP_ARROW)
        return expression_is_address(whole) ? at_pointer(reading, whole) : own;
    if (node->kind == NODE_INDEX && !expression_has_type(whole, TYPE_VECTOR))
        return own;
    // A swizzle of a swizzle counts its lanes in another order.
    const bool is_swizzle = node->kind == NODE_MEMBER && expression_has_type(whole, TYPE_VECTOR) &&
                            affine_read_address(reading, whole).value.is_valid;
    const Bytes around = of_lvalue(reading, whole, tells_lanes_apart);
    return is_swizzle && tells_lanes_apart ? narrow_to_lanes(reading->cx, around, node) : around;
}

static Bytes of_vector_call(const Reading *reading, const Access *access) {
    Context *cx = reading->cx;
    const Node *call = access->node;
    Bytes bytes = at_pointer(reading, call->children[call->count - 1]);
    const Node *count = call->children[call->count - 2];
    bytes.size *= type_width(access->type);
    if (!access->length || !type_is_integer(count->type))
        return (Bytes){0};
    const Affine steps = affine_read(reading, count, count->type);
    bytes.address.value =
        polynomial_add(cx, bytes.address.value, polynomial_scale(cx, steps.value, bytes.size));
    FOR_EACH (proviso, &steps.provisos)
        VECTOR_PUSH(cx, &bytes.address.provisos, *proviso);
    return bytes;
}

static Bytes of_atomic(const Reading *reading, const Node *call) {
    if (!call_builtin(call) || call_builtin(call)->family != BUILTIN_ATOMIC || call->count < 2)
        return (Bytes){0};
    for (uint32_t i = 1; i < call->count; i++)
        if (expression_is_address(call->children[i]) != (i == 1))
            return (Bytes){0};
    return at_pointer(reading, call->children[1]);
}

// A huge ulong is a negative index, which the polynomial would not show.
static void provide_for_wide_atoms(const Reading *reading, Polynomial offset, Provisos *provisos) {
    Context *cx = reading->cx;
    const Atoms atoms = polynomial_atoms(cx, offset);
    FOR_EACH (atom, &atoms) {
        const Polynomial value = polynomial_atom(cx, *atom);
        if (atom->node && atom->node->type->kind == TYPE_ULONG &&
            polynomial_range(cx, value, reading->ranges, NULL).most > UINT32_MAX)
            VECTOR_PUSH(cx, provisos,
                        (Proviso){value, {0, UINT32_MAX}, atom->node, type_basic(TYPE_ULONG)});
    }
}

Instance *instance_of(const Reading *reading, const Access *access, const Node *place,
                      bool tells_lanes_apart) {
    Context *cx = reading->cx;
    Bytes bytes = access->kind == ACCESS_LVALUE
                      ? of_lvalue(reading, access->node, tells_lanes_apart)
                  : access->kind == ACCESS_VECTOR ? of_vector_call(reading, access)
                                                  : of_atomic(reading, access->node);
    Instance *instance = NEW(cx, Instance);
    if (bytes.size <= 0 ||
        !affine_split_address(cx, bytes.address.value, &instance->base, &instance->offset))
        return NULL;
    instance->size = bytes.size;
    instance->domain = domain_of(reading, place);
    Domain *domain = &instance->domain;
    domain_admit(domain, instance->offset);
    provide_for_wide_atoms(reading, instance->offset, &bytes.address.provisos);
    instance->provisos = domain_unproven(domain, &bytes.address.provisos);
    return instance;
}
