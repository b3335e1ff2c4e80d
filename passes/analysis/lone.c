// The tests around each store must imply that the id is 0.
#include "passes/analysis/lone.h"

#include "passes/analysis/access.h"
#include "passes/analysis/dependence/domain.h"

bool lone_item_stores(Context *cx, const Node *kernel) {
    const Reading reading = {cx, POLYNOMIAL_INDEX, .ranges = ranges_create(cx, kernel)};
    const Polynomial is_first =
        polynomial_scale(cx, polynomial_atom(cx, atom_query(QUERY_GLOBAL_ID, 0)), -1);
    const Accesses accesses = accesses_of(cx, kernel);
    FOR_EACH (access, &accesses) {
        if (!access->writes || access->space == SPACE_PRIVATE)
            continue;
        const Domain domain = domain_of(&reading, access->node);
        if (!facts_imply(cx, &domain.facts, is_first))
            return false;
    }
    return true;
}
