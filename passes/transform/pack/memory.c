// Which elements are neighbours, and how a vector of them is loaded or stored: on a GPU through a
// vector pointer, under a test for alignment.
#include "passes/analysis/overflow.h"
#include "passes/rewrite/substitute.h"
#include "passes/transform/pack/pack.h"

static bool element_access(Context *cx, const Node *node, Access *access) {
    return access_of(cx, node, access) && access->kind == ACCESS_LVALUE &&
           access->space != SPACE_PRIVATE && !access->address.is_inside && access->length == 1 &&
           simd_has_vectors(access->type);
}

bool memory_are_neighbours(Context *cx, const Node *first, const Node *other, int64_t distance) {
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

Node *memory_aligned_vector(Packing *packing, const Access *access) {
    Context *cx = packing->cx;
    if (!test_alignment(packing, access)) {
        packing->gathers += is_gpu(packing);
        return NULL;
    }
    return simd_cell(cx, vectorize_type(packing, access->type), access->type,
                     access_pointer(cx, access));
}

Node *memory_load(Packing *packing, const Node *first) {
    Context *cx = packing->cx;
    Access access;
    access_of(cx, first, &access);
    Node *aligned = memory_aligned_vector(packing, &access);
    return aligned ? aligned : simd_load(cx, packing->width, access_pointer(cx, &access));
}

Node *memory_fast_load(Packing *packing, const Node *element) {
    Access access;
    access_of(packing->cx, element, &access);
    return !is_gpu(packing) || test_alignment(packing, &access) ? memory_load(packing, element)
                                                                : NULL;
}
