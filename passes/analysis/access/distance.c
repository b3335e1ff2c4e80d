// How far apart two accesses lie. Their offsets are read as if nothing wrapped, but a buffer may
// have more than 2^32 elements, and in it `a[i + 1]` need not follow `a[i]` if i is a uint.
#include "passes/analysis/access.h"

bool access_distance(const Access *left, const Access *right, int64_t *distance) {
    return left->address.relative.is_valid &&
           atom_equal(&left->address.base, &right->address.base) &&
           polynomial_difference(left->address.relative, right->address.relative, distance);
}

// Of what the access's offset describes.
static Affine read_start(const Reading *reading, const Access *access) {
    const Node *whole = access_whole(access->node);
    return whole != access->node && expression_is_address(whole)
               ? affine_read(reading, whole, whole->type)
               : affine_read_address(reading, whole);
}

Provisos access_distance_provisos(Context *cx, Ranges *ranges, const Access *left,
                                  const Access *right) {
    // The less a reading looks into, the less it asks for.
    static const unsigned FLAGS[] = {POLYNOMIAL_EXACT, POLYNOMIAL_EXACT | POLYNOMIAL_NO_WRAP,
                                     POLYNOMIAL_INDEX};
    Provisos provisos = {0};
    int64_t distance = 0, bytes = 0;
    access_distance(left, right, &distance);
    const int64_t unit = type_size(access_element(left->address.base.symbol));
    for (size_t i = 0; i < LENGTH_OF(FLAGS); i++) {
        const Reading reading = {cx, FLAGS[i], .ranges = ranges};
        const Affine one = read_start(&reading, left), other = read_start(&reading, right);
        provisos = one.provisos;
        FOR_EACH (proviso, &other.provisos)
            VECTOR_PUSH(cx, &provisos, *proviso);
        if (polynomial_difference(one.value, other.value, &bytes) && bytes == distance * unit)
            return provisos;
    }
    // No reading of the whole address bears the distance out, and nothing can prove this proviso.
    VECTOR_PUSH(cx, &provisos, (Proviso){.node = left->node});
    return provisos;
}

// The variable that it subscripts, if its index has 32 bits.
static const Symbol *narrowly_subscripted(const Access *access) {
    const Node *node = access->node;
    return node->kind == NODE_INDEX && type_is_integer(node->children[INDEX_VALUE]->type) &&
                   type_bits(node->children[INDEX_VALUE]->type) == 32
               ? expression_symbol(node->children[INDEX_BASE])
               : NULL;
}

bool access_wrap_alike(const Access *left, const Access *right) {
    const Symbol *base = narrowly_subscripted(left);
    return base && base == narrowly_subscripted(right) &&
           type_equal(left->node->children[INDEX_VALUE]->type,
                      right->node->children[INDEX_VALUE]->type);
}

bool access_coincide(Context *cx, const Access *left, const Access *right) {
    int64_t distance;
    if (!access_distance(left, right, &distance) || distance != 0)
        return false;
    const Provisos provisos = access_distance_provisos(cx, NULL, left, right);
    FOR_EACH (proviso, &provisos)
        if (!proviso->modulus || !access_wrap_alike(left, right))
            return false;
    return true;
}
