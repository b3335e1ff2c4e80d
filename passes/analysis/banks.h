// What an access to local memory costs. The memory is interleaved over banks of 4-byte words. A
// request serves as many lanes as fill all banks once, and takes as many turns as there are
// different words in its busiest bank: that number is the degree of the conflict.
#ifndef CLOPT_PASSES_ANALYSIS_BANKS_H
#define CLOPT_PASSES_ANALYSIS_BANKS_H

#include "passes/analysis/wave.h"

enum { BANK_BYTES = 4, MAX_BANKS = 64 };

// `padding` spare bytes follow every `period` bytes of the original layout. A zeroed one adds none.
typedef struct Gap {
    int64_t period, padding;
} Gap;

// An array of three dimensions has gaps after its rows and after its planes.
typedef struct Layout {
    Gap gaps[2];
} Layout;

typedef struct BankCost {
    int degree;              // the worst; 1 is free of conflicts
    const WaveSample *worst; // where that occurs
    int64_t turns;           // over all runs
} BankCost;

BankCost banks_cost(int banks, const WaveSite *site, const Layout *layout);
// The access to `root` with the highest degree, of those whose stride is known; NULL if none has a
// conflict, or there are no banks.
const WaveSite *banks_worst_site(int banks, const WaveSites *sites, const Symbol *root);
// The bank in which an offset of the original layout comes to lie.
int banks_bank(int banks, const Layout *layout, int64_t offset);

#endif
