// Work-items have different owners in either of two cases:
//   - reqd_work_group_size is given, and the owner tells its local ids apart;
//   - there is a witness: a store that every user of the array makes, at one place and between the
//     same barriers. Two items with one owner would race on it, and kernels are free of races.
//     Many let items store one value to one cell, though, so that must be ruled out or harmless.
#include <stdlib.h>

#include "passes/analysis/loop.h"
#include "passes/analysis/ownership/proof.h"

enum { MAX_WITNESS_TRIPS = 1024, MAX_WITNESSES_TRIED = 32 };

// ---- By the group's shape ----

// The dimensions whose ids can be read back from `owner`, as the digits of a number can.
static Dimensions dimensions_told_apart(Polynomial owner, const int64_t size[GROUP_DIMENSIONS]) {
    Dimensions dimensions = 0;
    for (size_t i = 0; i < owner.count; i++) {
        const Atom *id = owner.terms[i].atoms[0];
        if (owner.terms[i].degree > 1 || id->query.kind != QUERY_LOCAL_ID ||
            llabs(owner.terms[i].factor) > INT32_MAX)
            return 0;
        dimensions |= 1U << id->query.dimension;
    }
    for (size_t i = 0; i < owner.count; i++) {
        int64_t step = llabs(owner.terms[i].factor), below = 0;
        for (size_t j = 0; j < owner.count; j++)
            if (j != i && llabs(owner.terms[j].factor) <= step)
                below += llabs(owner.terms[j].factor) *
                         (size[owner.terms[j].atoms[0]->query.dimension] - 1);
        if (below >= step)
            return 0;
    }
    return dimensions;
}

static bool group_tells_owners_apart(const Proof *proof, const int64_t size[GROUP_DIMENSIONS]) {
    Dimensions dimensions = 0;
    for (int i = 0; i < proof->rank; i++)
        dimensions |= dimensions_told_apart(proof->owners[i], size);
    for (int i = 0; i < GROUP_DIMENSIONS; i++)
        if (size[i] > 1 && !(dimensions & 1U << i))
            return false;
    return true;
}

// ---- By a witness ----

// The innermost block around all uses, unless a loop around it could put a barrier between two
// items' visits.
static const Node *common_block(const Proof *proof) {
    const Node *block = node_enclosing(proof->cells.items[0].element, NODE_BLOCK);
    FOR_EACH (cell, &proof->cells)
        while (!node_contains(block, cell->element))
            block = node_enclosing(block, NODE_BLOCK);
    for (const Node *outer = block; outer != proof->kernel; outer = outer->parent)
        if (node_is_loop(outer) && (effects_of(outer) & EFFECTS_SYNCHRONIZE))
            return NULL;
    return effects_of(block) & EFFECTS_ENTRY ? NULL : block;
}

// The statements of the block before this index are reached by every item that uses the array.
static uint32_t end_of_sure_statements(const Proof *proof, const Node *block) {
    uint32_t index = block->count;
    FOR_EACH (cell, &proof->cells) {
        uint32_t place = node_index(node_child_holding(block, cell->element));
        index = place < index ? place : index;
    }
    while (index < block->count && !(effects_of(block->children[index]) & EFFECTS_JUMP))
        index++;
    return index;
}

// Takes the counter of a loop around a witness out of its places. Every item must make the same
// trips, and at least one.
static bool run_through(Proof *proof, const Node *loop, Cell *witness, Range *span) {
    CountedLoop counted;
    Trips trips = {0};
    if (loop_analyze(proof->cx, loop, &counted) || (counted.effects & EFFECTS_JUMP) ||
        !loop_simulate(proof->cx, &counted, NULL, MAX_WITNESS_TRIPS, &trips) ||
        trips.values.count == 0)
        return false;
    for (int i = 0; i < proof->rank; i++) {
        Polynomial coefficient;
        int64_t factor;
        if (!polynomial_split(proof->cx, witness->places[i],
                              atom_variable(counted.counter.variable), &coefficient,
                              &witness->places[i]) ||
            !polynomial_is_constant(coefficient, &factor) || llabs(factor) > INT32_MAX)
            return false;
        Range reached = {INT64_MAX, INT64_MIN};
        FOR_EACH (value, &trips.values) {
            int64_t place = factor * (int32_t)value->integer;
            reached.least = place < reached.least ? place : reached.least;
            reached.most = place > reached.most ? place : reached.most;
        }
        if (reached.least < INT32_MIN || reached.most > INT32_MAX)
            return false;
        *span = (Range){span->least + reached.least, span->most + reached.most};
    }
    return true;
}

static bool is_witness(Proof *proof, const Node *block, Cell cell) {
    Range span = {0, 0};
    for (const Node *inner = expression_store_statement(cell.element); inner->parent != block;
         inner = inner->parent) {
        const Node *outer = inner->parent;
        if (outer->kind != NODE_BLOCK && !(node_is_loop(outer) && loop_body(outer) == inner &&
                                           run_through(proof, outer, &cell, &span)))
            return false;
    }
    int64_t place = 0;
    for (int i = 0; i < proof->rank; i++)
        if (!polynomial_is_constant(cell.places[i], &place))
            return false;
    proof->witnessed = (Range){span.least + place, span.most + place};
    return true;
}

static bool is_id_term(const Term *term) {
    return term->degree == 1 && query_is_id(term->atoms[0]->query.kind);
}

// `x + y` and `4 * (x - y)`, which many items share.
static bool is_diagonal(Polynomial owner) {
    for (size_t i = 0; i < owner.count; i++)
        for (size_t j = 0; j < i; j++)
            if (is_id_term(&owner.terms[i]) && is_id_term(&owner.terms[j]) &&
                llabs(owner.terms[i].factor) == llabs(owner.terms[j].factor))
                return true;
    return false;
}

// The dimensions along which a witness shows items to differ in their owners: the id is a term of
// the owner, or has no part in the owner and a part in the value. `row[y] = 0` tells nothing of x,
// and nor does `warp[x / 32] = in[x / 32]`.
static Dimensions dimensions_witnessed(const Proof *proof, const Cell *witness) {
    Dimensions plain = 0, blurred = 0;
    for (int i = 0; i < proof->rank; i++) {
        const Atoms atoms = polynomial_atoms(proof->cx, proof->owners[i]);
        FOR_EACH (atom, &atoms) {
            const Node *value = effects_sole_value(atom->symbol);
            const bool is_id = query_is_id(query_of(value ? value : atom->node).kind) &&
                               !is_diagonal(proof->owners[i]);
            *(is_id ? &plain : &blurred) |= uniformity_of(proof->uniformity, atom->node);
        }
    }
    const Node *stored = node_user(witness->element)->children[RIGHT];
    return plain | (uniformity_of(proof->uniformity, stored) & ~blurred);
}

// Whether all items reach the same place within their parts, and within the element there.
static bool has_uniform_place(const Proof *proof, const Cell *cell) {
    for (int i = 0; i < proof->rank; i++) {
        if (!cell->places[i].is_valid)
            return false;
        const Atoms atoms = polynomial_atoms(proof->cx, cell->places[i]);
        FOR_EACH (atom, &atoms)
            if (uniformity_of(proof->uniformity, atom->node))
                return false;
    }
    for (const Node *part = cell->element; part != effects_outermost_part(part);
         part = node_user(part))
        FOR_EACH_CHILD (operand, node_user(part))
            if (node_strip(operand) != part && uniformity_of(proof->uniformity, operand))
                return false;
    return true;
}

// Items that make every store together, and to one place, hold the same values, whether they share
// a part or not.
static bool all_store_together(const Proof *proof) {
    FOR_EACH (cell, &proof->cells)
        if (effects_use(cell->element) & USE_WRITE &&
            (uniformity_of_control(proof->uniformity, cell->element) ||
             !has_uniform_place(proof, cell)))
            return false;
    return true;
}

static bool find_witness(Proof *proof) {
    const Node *block = common_block(proof);
    if (!block)
        return false;
    uint32_t end = end_of_sure_statements(proof, block);
    const Dimensions doubtful =
        all_store_together(proof) ? 0 : group_id_dimensions(proof->cx, proof->kernel);
    int tried = 0;
    FOR_EACH (cell, &proof->cells)
        if (expression_store_statement(cell->element) &&
            node_index(node_child_holding(block, cell->element)) < end &&
            tried++ < MAX_WITNESSES_TRIED && !(doubtful & ~dimensions_witnessed(proof, cell)) &&
            is_witness(proof, block, *cell))
            return true;
    return false;
}

bool proof_tell_owners_apart(Proof *proof) {
    proof->uniformity = uniformity_analyze(proof->cx, proof->kernel);
    proof->has_witness = find_witness(proof);
    if (proof->has_witness)
        return true;
    GroupShape shape = group_shape(proof->cx, proof->kernel, NULL);
    bool would_differ = group_tells_owners_apart(proof, shape.size);
    if (would_differ && shape.evidence == GROUP_REQUIRED)
        return true;
    proof->result.lacks_only_group = would_differ;
    return proof_fail(proof, proof->array->declaration,
                      "may have one owner for several work-items");
}
