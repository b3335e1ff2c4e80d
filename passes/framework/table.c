// The passes. To add one, write its file and name it here.
#include "passes/framework/pipeline.h"

#define PASSES(ROW)                                                                                \
    ROW(fold)                                                                                      \
    ROW(unroll)                                                                                    \
    ROW(minmax)                                                                                    \
    ROW(swap)                                                                                      \
    ROW(widen)                                                                                     \
    ROW(pad)                                                                                       \
    ROW(coarsen)                                                                                   \
    ROW(pack)                                                                                      \
    ROW(interior)                                                                                  \
    ROW(specialize)                                                                                \
    ROW(inline)                                                                                    \
    ROW(promote)                                                                                   \
    ROW(privatize)                                                                                 \
    ROW(scalarize)                                                                                 \
    ROW(mad)                                                                                       \
    ROW(wgsize)                                                                                    \
    ROW(serialize)                                                                                 \
    ROW(stage)                                                                                     \
    ROW(batch)

#define DECLARE(name) extern const Pass pass_##name;
#define ADDRESS(name) &pass_##name,

PASSES(DECLARE)

static const Pass *const passes[] = {PASSES(ADDRESS)};

const Pass *pass_at(size_t index) {
    return index < LENGTH_OF(passes) ? passes[index] : NULL;
}

const Pass *pass_find(const char *name) {
    size_t index = 0;
    while (pass_at(index) && strcmp(pass_at(index)->name, name) != 0)
        index++;
    return pass_at(index);
}
