// The pipelines that differ from a given one in one thing. The table of passes says which.
#include <inttypes.h>

#include "passes/plan/space.h"
#include "passes/plan/table.h"

static const double PROMISE_OF_FACTOR = 1.12;
static const double PROMISE_OF_TWO = 1.06;
static const double SHARE_FOR_LEAVING_OUT = 0.1; // of the promise of putting a pass in

typedef struct Lister {
    Context *cx;
    const Steps *steps;
    Moves moves;
} Lister;

static const PassRow *row_of(const Step *step) {
    return row_find(step->pass->name);
}

// Offers the steps with `removed` of them, from `index` on, replaced by `step`, which may be NULL.
static void offer(Lister *lister, size_t index, size_t removed, const Step *step, Move move) {
    for (size_t i = 0; i <= lister->steps->count; i++) {
        if (i == index && step)
            VECTOR_PUSH(lister->cx, &move.steps, *step);
        if (i < lister->steps->count && (i < index || i >= index + removed))
            VECTOR_PUSH(lister->cx, &move.steps, lister->steps->items[i]);
    }
    VECTOR_PUSH(lister->cx, &lister->moves, move);
}

// The last step of the pass; the number of steps if there is none.
static size_t find_step(const Steps *steps, const Pass *pass) {
    for (size_t i = steps->count; i-- > 0;)
        if (steps->items[i].pass == pass)
            return i;
    return steps->count;
}

// In place of a step of its pass, or else after those that the table puts before it.
static void offer_step(Lister *lister, const Step *step, Move move) {
    const Steps *steps = lister->steps;
    size_t index = find_step(steps, step->pass);
    const size_t removed = index < steps->count;
    while (!removed && index > 0 && row_of(&steps->items[index - 1]) > row_of(step))
        index--;
    offer(lister, index, removed, step, move);
}

// A key that is left out counts as its default, or as 1.
static void offer_scaled(Lister *lister, size_t index, const char *name) {
    Context *cx = lister->cx;
    const Step *old = &lister->steps->items[index];
    const PassKey *key = pass_key(old->pass, name);
    const int64_t now = step_integer(old, name) > 1 ? step_integer(old, name) : 1;
    const int64_t values[] = {2 * now, now / 2};
    for (size_t i = 0; i < LENGTH_OF(values); i++) {
        if (values[i] < key->least || values[i] > key->most)
            continue;
        Step step = *old;
        step_set(cx, &step, name, values[i]);
        offer(lister, index, 1, &step,
              (Move){.name = string_format(cx, "%s:%s=%" PRId64 " for %" PRId64, old->pass->name,
                                           name, values[i], now),
                     .promise = PROMISE_OF_FACTOR});
    }
}

// Groundwork is scaled in a second step at the end, where it cannot hinder a merge. A merge that is
// not there yet is offered by two, since its usual factor may not divide the launch.
static void offer_factors(Lister *lister, const PassRow *row, size_t index) {
    const size_t count = lister->steps->count;
    for (size_t i = 0; i < ROW_KEYS && row->scaled[i]; i++) {
        Step step = {.pass = row->pass};
        step_set(lister->cx, &step, row->scaled[i], 2);
        const Move by_two = {.name = step_spell(lister->cx, &step), .promise = PROMISE_OF_TWO};
        if (index < count &&
            (!row->is_harmless || step_text(&lister->steps->items[index], row->scaled[i])))
            offer_scaled(lister, index, row->scaled[i]);
        else if (row->is_harmless)
            offer(lister, count, 0, &step, by_two);
        else if (row->promise > 0 && (row->pass->flags & PASS_MERGES))
            offer_step(lister, &step, by_two);
    }
}

static void offer_for_row(Lister *lister, const PassRow *row) {
    const char *name = row->pass->name;
    const size_t index = find_step(lister->steps, row->pass);
    const double promise = row->promise > 0 ? row->promise : PROMISE_OF_FACTOR;
    if (index < lister->steps->count)
        offer(lister, index, 1, NULL,
              (Move){.name = string_format(lister->cx, "no %s", name),
                     .promise = 1 + (promise - 1) * SHARE_FOR_LEAVING_OUT});
    else if (row->promise > 0)
        offer_step(lister, &(Step){.pass = row->pass}, (Move){.name = name, .promise = promise});
    offer_factors(lister, row, index);
}

Moves space_neighbours(Context *cx, const Space *space, const Steps *steps) {
    Lister lister = {cx, .steps = steps};
    for (size_t index = 0; row_at(index); index++)
        offer_for_row(&lister, row_at(index));
    FOR_EACH (extra, &space->extras)
        offer_step(&lister, extra->steps.items,
                   (Move){.name = extra->name, .promise = extra->promise});
    return lister.moves;
}
