// Gives one work-item's part of the array a shape of its own, and each use its indices there.
#include <stdlib.h>

#include "frontend/tree/build.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/ownership/proof.h"

static Node *declared_length(const Proof *proof, int dimension) {
    Node *lengths[OWNED_MAX_RANK];
    int spelled = 0;
    const Node *declarator = proof->array->declaration->children[VARIABLE_DECLARATOR];
    for (; declarator->kind == NODE_DECLARED_ARRAY && spelled < OWNED_MAX_RANK;
         declarator = declarator->children[ARRAY_INNER])
        lengths[spelled++] = declarator->children[ARRAY_LENGTH];
    return spelled == proof->rank ? lengths[proof->rank - 1 - dimension]
                                  : build_int(proof->cx, proof->lengths[dimension]);
}

static Node *build_place(const Proof *proof, const Cell *cell, Polynomial place) {
    return polynomial_is_visible(proof->cx, place, cell->element)
               ? polynomial_build(proof->cx, place, type_basic(TYPE_INT))
               : NULL;
}

static bool keep_dimension(Proof *proof, int dimension) {
    Ownership *result = &proof->result;
    for (size_t i = 0; i < proof->cells.count; i++) {
        const Cell *cell = &proof->cells.items[i];
        Node *index = cell->subscripts[dimension];
        index = index ? index : build_place(proof, cell, cell->places[dimension]);
        if (!index)
            return proof_fail(proof, cell->element,
                              "has an index that cannot be rewritten for a private array");
        if (!range_is_within(range_at(proof->ranges, index, cell->element),
                             proof->lengths[dimension]))
            return proof_fail(proof, cell->element, "has an index that may leave its row");
        result->uses.items[i].indices[result->rank] = index;
    }
    result->lengths[result->rank++] = declared_length(proof, dimension);
    result->bytes *= proof->lengths[dimension];
    return true;
}

static int64_t common_divisor(int64_t divisor, Polynomial polynomial) {
    for (size_t i = 0; i <= polynomial.count; i++) {
        int64_t next =
            llabs(i < polynomial.count ? polynomial.terms[i].factor : polynomial.constant);
        while (next != 0) {
            int64_t remainder = divisor % next;
            divisor = next;
            next = remainder;
        }
    }
    return divisor;
}

// Gives each use the index place / step, and returns their range.
static Range divide_places(Proof *proof, int64_t step) {
    Range all = {0, 0};
    for (size_t i = 0; i < proof->cells.count; i++) {
        const Cell *cell = &proof->cells.items[i];
        Node *index = build_place(proof, cell, polynomial_divide(proof->cx, cell->places[0], step));
        proof->result.uses.items[i].indices[0] = index;
        if (!index)
            return (Range){INT64_MIN, INT64_MAX};
        Range range = range_at(proof->ranges, index, cell->element);
        all.least = range.least < all.least ? range.least : all.least;
        all.most = range.most > all.most ? range.most : all.most;
    }
    return all;
}

// Parts lie side by side, as in a[lid * 9 + k], or interleaved, as in a[k * 128 + lid].
static bool carve_flat_array(Proof *proof) {
    int64_t step = 0;
    bool may_wrap = false;
    FOR_EACH (cell, &proof->cells) {
        step = common_divisor(step, cell->places[0]);
        may_wrap |= affine_of(proof->cx, cell->element->children[INDEX_VALUE]).provisos.count > 0;
    }
    const Range places = divide_places(proof, step ? step : 1);
    // With an owner >= 0, a place that does not wrap is no further from the start than the array is
    // long.
    const int64_t room = (proof->lengths[0] - 1) / (step ? step : 1) + 1;
    const bool is_capped =
        step > 1 && !may_wrap &&
        polynomial_range(proof->cx, proof->owners[0], proof->ranges, NULL).least >= 0;
    if (places.least < 0 || (places.most >= room && !is_capped))
        return proof_fail(proof, proof->array->declaration,
                          "is divided among work-items in parts of unknown size");
    const int64_t length = places.most < room ? places.most + 1 : room;
    proof->result.lengths[proof->result.rank++] = build_int(proof->cx, length);
    proof->result.bytes *= length;
    return true;
}

bool proof_carve_parts(Proof *proof) {
    bool is_one_cell = true;
    FOR_EACH (cell, &proof->cells) {
        VECTOR_PUSH(proof->cx, &proof->result.uses, (OwnedUse){.element = cell->element});
        is_one_cell &= polynomial_equal(cell->places[0], polynomial_constant(0));
    }
    proof->result.bytes = type_size(proof->result.element);
    if (proof->rank == 1)
        return is_one_cell || carve_flat_array(proof);
    for (int i = 0; i < proof->rank; i++)
        if (proof->owners[i].count == 0 && !keep_dimension(proof, i))
            return false;
    return true;
}
