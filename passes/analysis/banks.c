// The bank model; tests/bench/banks.py checks it against a device.
#include "passes/analysis/banks.h"

// Wider values move in several requests of this size.
enum { MAX_ACCESS_BYTES = 16 };

static int64_t layout_offset(const Layout *layout, int64_t offset) {
    int64_t moved = offset;
    for (size_t i = 0; i < LENGTH_OF(layout->gaps); i++)
        if (layout->gaps[i].padding > 0)
            moved += offset / layout->gaps[i].period * layout->gaps[i].padding;
    return moved;
}

// Offsets from guessed values may be anything.
static int64_t word_at(const Layout *layout, int64_t offset) {
    return layout_offset(layout, offset & INT32_MAX) / BANK_BYTES;
}

int banks_bank(int banks, const Layout *layout, int64_t offset) {
    return (int)(word_at(layout, offset) % banks);
}

// The turns that lanes `first` to `end` take; 0 if none of them is active.
static int request_degree(int banks, const WaveSample *sample, int first, int end, int64_t bytes,
                          const Layout *layout) {
    int64_t words[MAX_BANKS][WAVE_MAX_LANES];
    int counts[MAX_BANKS] = {0}, degree = 0;
    for (int lane = first; lane < end && lane < WAVE_MAX_LANES; lane++) {
        if (!lane_is_in(sample->active, lane))
            continue;
        int64_t start = word_at(layout, sample->offset[lane]);
        for (int64_t word = start; (word - start) * BANK_BYTES < bytes; word++) {
            int bank = (int)(word % banks), seen = 0;
            while (seen < counts[bank] && words[bank][seen] != word)
                seen++;
            if (seen == counts[bank])
                words[bank][counts[bank]++] = word;
            degree = counts[bank] > degree ? counts[bank] : degree;
        }
    }
    return degree;
}

BankCost banks_cost(int banks, const WaveSite *site, const Layout *layout) {
    int64_t bytes = site->bytes < MAX_ACCESS_BYTES ? site->bytes : MAX_ACCESS_BYTES;
    int lanes = (int)((int64_t)banks * BANK_BYTES / bytes);
    BankCost cost = {0};
    FOR_EACH (sample, &site->samples)
        for (int first = 0; first < WAVE_MAX_LANES; first += lanes) {
            int degree = request_degree(banks, sample, first, first + lanes, bytes, layout);
            cost.turns += degree;
            if (degree > cost.degree) {
                cost.degree = degree;
                cost.worst = sample;
            }
        }
    cost.turns = cost.turns * site->runs / (int64_t)site->samples.count;
    return cost;
}

const WaveSite *banks_worst_site(int banks, const WaveSites *sites, const Symbol *root) {
    const WaveSite *worst = NULL;
    int most = 1;
    FOR_EACH (site, sites) {
        if (banks == 0 || (*site)->root != root || (*site)->has_guessed_stride)
            continue;
        int degree = banks_cost(banks, *site, &(Layout){0}).degree;
        if (degree > most) {
            most = degree;
            worst = *site;
        }
    }
    return worst;
}
