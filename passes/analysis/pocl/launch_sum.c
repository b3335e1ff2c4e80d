#include "passes/analysis/pocl/launch_sum.h"

#include <stdlib.h>

#include "frontend/sema/form.h"

enum { MOST_FACTOR = 1 << 16 };

bool launch_sum_is_moderate(Polynomial sum) {
    for (size_t i = 0; i < sum.count; i++)
        if (llabs(sum.terms[i].factor) > MOST_FACTOR)
            return false;
    return sum.is_valid;
}

bool launch_sum_is(Context *cx, Polynomial sum) {
    const Atoms atoms = polynomial_atoms(cx, sum);
    FOR_EACH (atom, &atoms)
        if (atom->kind != ATOM_QUERY &&
            (atom->kind != ATOM_VARIABLE || !symbol_is_fixed_argument(atom->symbol)))
            return false;
    return launch_sum_is_moderate(sum) && llabs(sum.constant) <= MOST_FACTOR;
}

bool launch_sum_is_shared(Context *cx, Polynomial sum) {
    const Atoms atoms = polynomial_atoms(cx, sum);
    FOR_EACH (atom, &atoms)
        if (atom->kind == ATOM_QUERY && query_is_id(atom->query.kind))
            return false;
    return launch_sum_is(cx, sum);
}
