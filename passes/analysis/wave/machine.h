// Private to this folder: the state of a wave that is run on paper.
#ifndef CLOPT_PASSES_ANALYSIS_WAVE_MACHINE_H
#define CLOPT_PASSES_ANALYSIS_WAVE_MACHINE_H

#include "frontend/support/map.h"
#include "passes/analysis/wave.h"

#define ALL_LANES (~(LaneMask)0)

// An integer or a pointer in each lane. A zeroed one is unknown, as is every other kind of value.
typedef struct WaveValue {
    LaneMask known;
    bool is_guessed; // computed from a made-up value, so no test on it is trusted
    bool has_guessed_stride;
    const Symbol *root; // of a pointer, whose lanes then hold offsets in bytes
    int64_t lanes[WAVE_MAX_LANES];
} WaveValue;

// The lanes that may go each way; a lane that cannot tell goes both.
typedef struct WaveFork {
    LaneMask taken, skipped;
} WaveFork;

typedef struct WaveFrame {
    LaneMask broken, continued, returned;
    LaneMask at_switch; // the lanes that reached the innermost switch
    WaveValue result;
} WaveFrame;

typedef struct WaveChange {
    WaveValue *variable;
    WaveValue old;
} WaveChange;

typedef struct Wave {
    Context *cx;
    const GroupShape *shape;
    AddressSpace space;
    int64_t first_item;
    LaneMask active;
    WaveFrame *frame;
    Map variables; // Symbol to WaveValue
    Map sites_at;  // Node to WaveSites
    WaveSites sites;
    int undecided;              // how many arms are running that some lane may not take
    VECTOR(WaveChange) changes; // the assignments made in those
    int64_t steps;
    int depth;
} Wave;

// value.c: operations on values
WaveValue wave_uniform(int64_t value, bool is_guessed);
bool wave_is_uniform(const WaveValue *value, LaneMask lanes);
void wave_convert(WaveValue *value, const Type *type);
WaveValue wave_binary(Operator op, const WaveValue *left, const WaveValue *right);
// Copies the given lanes of `from`.
void wave_blend(WaveValue *into, const WaveValue *from, LaneMask lanes);
WaveValue wave_query(const Wave *wave, Query query);

// expression.c
WaveValue wave_evaluate(Wave *wave, const Node *expression);
WaveFork wave_fork(Wave *wave, const Node *condition);
void wave_assign(Wave *wave, const Symbol *variable, WaveValue value);

// statement.c
// Runs a function whose parameters are assigned, and gives what it returns.
WaveValue wave_run_function(Wave *wave, const Node *function);
// Whether accesses to this array or buffer, which may be NULL, are recorded.
bool wave_traces(const Wave *wave, const Symbol *root);
void wave_record(Wave *wave, const Node *node, const WaveValue *address, const Type *type,
                 bool writes);

#endif
