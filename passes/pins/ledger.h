// The preprocessor's history and the unit's declarations, indexed for the questions of pins.c.
#ifndef CLOPT_PASSES_PINS_LEDGER_H
#define CLOPT_PASSES_PINS_LEDGER_H

#include "passes/pins/pin.h"

// Whom an obstacle stops. Each kind also stops those before it.
typedef enum Firmness {
    STOPS_PRESET,
    STOPS_NAMED_PASS,
    STOPS_WITH_ANY_FLAG,
    FIRMNESS_COUNT
} Firmness;

// What one kind of use of a name asks of the output.
typedef struct Demand {
    bool needs_pin;
    Pin pin;
    PinObstacle obstacle;
    Firmness firmness;
} Demand;

typedef struct NameEntry {
    Name *name;
    VECTOR(uint32_t) parts; // that declare it
    VECTOR(const MacroChange *) changes;
    VECTOR(uint32_t) declaring_conditionals; // that skip what may be a declaration of it
    bool is_tested;
    bool names_header;                // in a computed #include
    Demand *demands[ORIGIN_COUNT][2]; // by whether the value is read
} NameEntry;

typedef struct Ledger {
    Context *cx;
    const History *history;
    BlockPlace block;
    // In order. Each is one declaration at file scope, or all that share a macro invocation.
    VECTOR(Span) parts;
    Map names; // to NameEntry
    const char *first_kernel;
    bool is_indexed;
} Ledger;

// Takes from the tree all that is needed of it.
Ledger ledger_create(Context *cx);
// Adds what the history knows.
void ledger_index(Ledger *ledger);
// The last part that begins at or before a token.
uint32_t ledger_part_at(const Ledger *ledger, uint32_t token);
bool ledger_is_in_block(const Ledger *ledger, const Conditional *conditional);
Demand *ledger_demand(Ledger *ledger, const MacroUse *use);

// How many items at the start of an array have at most `limit` in the uint32_t at `offset`.
size_t count_at_most(const void *items, size_t count, size_t size, size_t offset, uint32_t limit);
#define COUNT_AT_MOST(vector, field, limit)                                                        \
    count_at_most((vector)->items, (vector)->count, sizeof *(vector)->items,                       \
                  offsetof(__typeof__(*(vector)->items), field), limit)

#endif
