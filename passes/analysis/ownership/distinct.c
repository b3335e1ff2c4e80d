// No two work-items meet in the array if the dependence analysis proves it. Where that takes the
// size of the group, as for a[y][x], the size that the array suggests will do, provided that
// nothing synchronizes between the uses: items of a larger group would race there.
#include "passes/analysis/dependence.h"
#include "passes/analysis/ownership/proof.h"

enum { MAX_PAIRS = 512 };

static bool synchronizes_between_uses(const Proof *proof) {
    const Node *block = node_enclosing(proof->cells.items[0].element, NODE_BLOCK);
    FOR_EACH (cell, &proof->cells)
        while (!node_contains(block, cell->element))
            block = node_enclosing(block, NODE_BLOCK);
    uint32_t first = block->count, last = 0;
    FOR_EACH (cell, &proof->cells) {
        const uint32_t index = node_index(node_child_holding(block, cell->element));
        first = index < first ? index : first;
        last = index > last ? index : last;
    }
    Effects effects = 0;
    for (uint32_t i = first; i <= last; i++)
        effects |= effects_of(block->children[i]);
    for (const Node *loop = block; (loop = node_enclosing_loop(loop));)
        effects |= effects_of(loop);
    return effects & EFFECTS_SYNCHRONIZE;
}

static bool is_proven_unshared(const Proof *proof, const GroupShape *supposed) {
    Context *cx = proof->cx;
    const Node *body = proof->kernel->children[FUNCTION_BODY];
    static const Settings NO_ASSUMPTIONS = {0};
    Dependences *dependences = dependences_create(cx, &NO_ASSUMPTIONS, body, TEST_NEVER);
    if (supposed)
        dependences_suppose_group(dependences, supposed->size);
    Accesses accesses = {0};
    FOR_EACH (cell, &proof->cells) {
        Access access;
        if (access_of(cx, effects_outermost_part(cell->element), &access))
            VECTOR_PUSH(cx, &accesses, access);
    }
    int pairs = 0;
    FOR_EACH (one, &accesses)
        for (const Access *other = accesses.items; other <= one; other++)
            if ((one->writes || other->writes) &&
                (pairs++ == MAX_PAIRS ||
                 dependence_across_items(dependences, one, other).verdict != DEPENDENCE_NONE))
                return false;
    return true;
}

bool proof_tell_owners_apart(Proof *proof) {
    const GroupShape likely = group_shape(proof->cx, proof->kernel, NULL);
    const bool is_likely = is_proven_unshared(proof, &likely);
    if (is_likely && (!synchronizes_between_uses(proof) || is_proven_unshared(proof, NULL)))
        return true;
    proof->result.lacks_only_group = is_likely;
    return proof_fail(proof, proof->array->declaration, "may be shared by several work-items");
}
