// Tries every sensible padding against the bank model. There are few: past half a turn of the
// banks, more padding only mirrors what less did.
#include "passes/transform/pad/pad.h"

enum { SHORTEST_PERIOD = 4, MAX_SPARE_ROWS = 3 };

// The types of an array's rows and planes, for a rank of at least 2.
static const Type *row_type(const Padding *padding) {
    const Type *type = padding->array->type;
    while (type->element->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

static const Type *plane_type(const Padding *padding) {
    const Type *type = padding->array->type;
    while (type->element != row_type(padding))
        type = type->element;
    return type;
}

Layout pad_layout(const Padding *padding) {
    int64_t spare_bytes = padding->spare * padding->element_bytes;
    if (padding->rank == 1)
        return (Layout){{{padding->period * padding->element_bytes, spare_bytes}}};
    int64_t row_bytes = type_size(row_type(padding));
    return (Layout){
        {{row_bytes, spare_bytes},
         {type_size(plane_type(padding)), padding->spare_rows * (row_bytes + spare_bytes)}}};
}

static int64_t growth(const Layout *layout, int64_t bytes) {
    int64_t extra = 0;
    for (size_t i = 0; i < LENGTH_OF(layout->gaps); i++) {
        Gap gap = layout->gaps[i];
        if (gap.padding > 0)
            extra += (bytes + gap.period - 1) / gap.period * gap.padding;
    }
    return extra;
}

int64_t pad_extra_bytes(const Padding *padding) {
    Layout layout = pad_layout(padding);
    return growth(&layout, padding->bytes);
}

int64_t pad_turns(int banks, const WaveSites *sites, const Layout *layout) {
    int64_t turns = 0;
    FOR_EACH (site, sites)
        turns += banks_cost(banks, *site, layout).turns;
    return turns;
}

typedef struct Search {
    int banks;
    const WaveSites *sites;
    int64_t room;
    Padding best;
    int64_t best_turns, best_growth;
} Search;

static void try_padding(Search *search, const Padding *padding) {
    Layout layout = pad_layout(padding);
    int64_t bytes = padding->bytes ? padding->bytes : INT32_MAX;
    int64_t grown = growth(&layout, bytes);
    if (grown > bytes / 2 || pad_extra_bytes(padding) > search->room)
        return;
    int64_t turns = pad_turns(search->banks, search->sites, &layout);
    if (turns < search->best_turns ||
        (turns == search->best_turns && grown < search->best_growth)) {
        search->best = *padding;
        search->best_turns = turns;
        search->best_growth = grown;
    }
}

// Gaps are whole words and whole vectors, so that whatever was aligned stays so.
static void try_spares(Search *search, Padding padding) {
    int64_t step = padding.element_bytes <= 2 ? BANK_BYTES / padding.element_bytes : 1;
    step = step > padding.widest_vector ? step : padding.widest_vector;
    int64_t most = (int64_t)search->banks * BANK_BYTES / 2 / padding.element_bytes;
    for (padding.spare = 0; padding.spare <= most || padding.spare <= step; padding.spare += step)
        try_padding(search, &padding);
}

bool pad_choose(Padding *padding, int banks, const WaveSites *sites, int64_t room) {
    Search search = {.banks = banks, .sites = sites, .room = room, .best = *padding};
    search.best_turns = pad_turns(banks, sites, &(Layout){0});
    Padding trial = *padding;
    if (padding->rank == 1) {
        // Among equals the shortest period wins: it is likeliest to be the author's row length.
        for (trial.period = SHORTEST_PERIOD; trial.period <= padding->longest_period;
             trial.period *= 2)
            if (trial.period >= padding->widest_vector)
                try_spares(&search, trial);
    } else {
        const int most_rows = padding->rank > 2 && !padding->may_leave_plane ? MAX_SPARE_ROWS : 0;
        for (; trial.spare_rows <= most_rows; trial.spare_rows++)
            try_spares(&search, trial);
    }
    *padding = search.best;
    return padding->spare > 0 || padding->spare_rows > 0;
}
