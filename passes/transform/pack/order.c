// The original runs lane by lane, and each lane row by row; the packed code runs row by row. That
// reverses some pairs of accesses, and no such pair may meet unless both are loads.
#include "passes/transform/pack/pack.h"

// Returns NULL if the two stay apart, else why they may not.
static const char *refusal_for(Packing *packing, Dependence dependence, const Access *one,
                               const Access *other) {
    if (dependence.verdict != DEPENDENCE_PERHAPS)
        return NULL;
    packing->remedy = dependence.remedy;
    return one->address.root && one->address.root == other->address.root
               ? string_format(packing->cx, "the statements may depend on one another through %s",
                               access_describe(packing->cx, one))
               : dependence.reason;
}

// The accesses of one row, against those of a later trip that the packed code makes before them.
static const char *check_rows(Packing *packing, const Accesses *earlier, const Accesses *later) {
    FOR_EACH (early, earlier) {
        FOR_EACH (late, later) {
            const bool overtakes = earlier != later || (early->writes && late != early);
            if (!overtakes || !(early->writes || late->writes))
                continue;
            const Dependence dependence = dependence_across_trips(
                packing->dependences, packing->loop->loop, early, late, packing->width - 1);
            const char *refusal = refusal_for(packing, dependence, early, late);
            if (refusal)
                return refusal;
        }
    }
    return NULL;
}

static const char *check_trips(Packing *packing) {
    Accesses *rows = NEW_ARRAY(packing->cx, Accesses, packing->rows.count);
    const char *refusal = NULL;
    for (size_t early = 0; early < packing->rows.count && !refusal; early++) {
        rows[early] = accesses_of(packing->cx, packing->rows.items[early].source);
        for (size_t late = 0; late <= early && !refusal; late++)
            refusal = check_rows(packing, &rows[early], &rows[late]);
    }
    return refusal;
}

// Each statement's store, against the loads of the statements after it.
static const char *check_statements(Packing *packing) {
    Context *cx = packing->cx;
    const Lanes *assignments = &packing->rows.items[0].assignments;
    for (int late = 1; late < packing->width; late++) {
        Accesses loads = accesses_of(cx, assignments->at[late]);
        for (int early = 0; early < late; early++) {
            Access store;
            access_of(cx, assignments->at[early]->children[LEFT], &store);
            FOR_EACH (load, &loads) {
                if (!load->reads)
                    continue;
                const Dependence dependence =
                    dependence_in_item(packing->dependences, &store, load);
                const char *refusal = refusal_for(packing, dependence, &store, load);
                if (refusal)
                    return refusal;
            }
        }
    }
    return NULL;
}

const char *order_check(Packing *packing) {
    return packing->loop ? check_trips(packing) : check_statements(packing);
}
