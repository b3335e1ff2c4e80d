// Weighs each access to a buffer by its stride, and by the loops around it.
#include <stdlib.h>

#include "passes/analysis/access.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/uniformity.h"
#include "passes/transform/swap/swap.h"

// From a stride of this many elements on, each access is taken to fetch a line of its own.
enum { SCATTERED = 8 };
enum { TRIPS_PER_LOOP = 16, MAX_WEIGHT = 1 << 20 };

static int64_t weight_of(const Node *root, const Node *access) {
    int64_t weight = 1;
    for (const Node *node = access; node != root; node = node->parent)
        if (node_is_loop(node) && weight < MAX_WEIGHT)
            weight *= TRIPS_PER_LOOP;
    return weight;
}

// Whether the atom may change with `fastest`, in a way that is not affine.
static bool hides(const Uniformity *uniformity, const Atom *atom, Atom fastest) {
    if (!atom->node || atom_equal(atom, &fastest))
        return false;
    if (fastest.kind == ATOM_VARIABLE)
        return effects_mentions(atom->node, fastest.symbol);
    return atom->kind != ATOM_QUERY &&
           (uniformity_of(uniformity, atom->node) & (1U << fastest.query.dimension));
}

static int64_t stride_cost(Context *cx, const Uniformity *uniformity, const Access *access,
                           Atom fastest) {
    const Polynomial address = affine_address(cx, access->node).value;
    Polynomial step;
    int64_t bytes;
    if (!polynomial_split(cx, address, fastest, &step, NULL) ||
        !polynomial_is_constant(step, &bytes))
        return SCATTERED;
    const Atoms atoms = polynomial_atoms(cx, address);
    FOR_EACH (atom, &atoms)
        if (hides(uniformity, atom, fastest))
            return SCATTERED;
    const int64_t elements = llabs(bytes / type_size(access->type));
    return elements < 1 ? 1 : elements < SCATTERED ? elements : SCATTERED;
}

int64_t swap_cost(PassRun *run, const Node *root, Atom fastest) {
    Context *cx = run->cx;
    const Uniformity *uniformity =
        fastest.kind == ATOM_QUERY ? uniformity_analyze(cx, run->function) : NULL;
    const Accesses accesses = accesses_of(cx, root);
    int64_t cost = 0;
    FOR_EACH (access, &accesses) {
        const bool is_buffer = access->space != SPACE_PRIVATE && access->space != SPACE_LOCAL;
        if (is_buffer && access->kind != ACCESS_CALL && type_size(access->type) > 0)
            cost += weight_of(root, access->node) * stride_cost(cx, uniformity, access, fastest);
    }
    return cost;
}
