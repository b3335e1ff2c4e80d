// Dependence analysis: whether two accesses can touch the same byte, in different trips of a loop,
// in different work-items, or anywhere in a launch.
//
// Each access is an offset from its root, under the bounds of the loops and tests around it. Where
// two have one root, isl is asked whether their offsets can coincide; `a[i * cols + j]` is first
// split into `a[i][j]` (delinearization). Two buffer arguments may be one buffer, at any distance,
// so they are told apart by a test at run time:
//
//     for (int k = 0; k < n; k++)        (size_t)a - (size_t)c >= 4 &&
//         c[0] += a[k];                  ((size_t)c - (size_t)a) / 4 >= (size_t)n
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_H

#include "passes/analysis/access.h"

typedef enum Verdict {
    DEPENDENCE_NONE,
    DEPENDENCE_TESTED, // none, if dependences_test() holds
    DEPENDENCE_PERHAPS,
} Verdict;

typedef struct Dependence {
    Verdict verdict;
    // For DEPENDENCE_PERHAPS, as a clause for a remark: "'c' may overlap 'a', and ...".
    const char *reason;
    const char *remedy; // the option that would have made it DEPENDENCE_NONE, or NULL
} Dependence;

// Where the test at run time will stand.
typedef enum TestScope {
    TEST_NEVER,
    // Just before the region. Work-items may disagree about it, though it covers all of them at
    // once where it can.
    TEST_ITEM,
    // Anywhere that the kernel's arguments are unchanged, such as its start. It reads only those
    // and the launch's sizes and offset, so all work-items agree.
    TEST_LAUNCH,
} TestScope;

// Questions about one region, and the test that their answers have come to need.
typedef struct Dependences Dependences;

// The region is a statement of a typed function, or the first of several that change no variable.
// Make a new one after an edit.
Dependences *dependences_create(Context *cx, const Settings *settings, const Node *region,
                                TestScope scope);
// To try something out: what is asked of the copy does not add to the original's test.
Dependences *dependences_copy(const Dependences *dependences);

// From now on, questions about several work-items take groups to be no larger than this.
void dependences_suppose_group(Dependences *dependences, const int64_t size[GROUP_DIMENSIONS]);
// A store to `v.x` is compiled as a load and a store of all of `v`, so a lane stands for its
// vector. A client that leaves each access to its work-item may call this, before its first
// question.
void dependences_tell_lanes_apart(Dependences *dependences);

// ---- Two accesses of the region, whether they read or write ----

// Can they meet while one work-item runs the region once?
Dependence dependence_in_item(Dependences *dependences, const Access *one, const Access *other);
// The same for a cell whose address stays the same in a loop, and which a variable is to stand for.
// The tests in the loop around that one access to it then say nothing.
Dependence dependence_on_cell(Dependences *dependences, const Node *loop, const Access *cell,
                              const Access *other);
// Can `late` meet what `early` touched in an earlier trip of a loop around both, at most `trips`
// trips before? 0 stands for any number.
Dependence dependence_across_trips(Dependences *dependences, const Node *loop, const Access *early,
                                   const Access *late, int64_t trips);
// Can they meet in different work-items? Items that differ only in dimensions which the kernel
// never asks about do all the same things, and count as one.
Dependence dependence_across_items(Dependences *dependences, const Access *one,
                                   const Access *other);
// The same, unless they are of one group and a barrier lies between the two.
Dependence dependence_race(Dependences *dependences, const Access *one, const Access *other);
// Can they ever meet, in any work-items?
Dependence dependence_in_launch(Dependences *dependences, const Access *one, const Access *other);

// ---- All accesses of some kind, in pairs of which at least one writes ----

// Can two trips of a loop in the region meet, within one work-item? It is about memory, private
// arrays included: variables that carry a value from trip to trip are for the caller to find.
Dependence dependence_carried(Dependences *dependences, const Node *loop);
// Can the region's accesses through `root` ever meet those through any other, in any work-items?
Dependence dependence_between_roots(Dependences *dependences, const Symbol *root);

// The test that all the DEPENDENCE_TESTED answers so far rest on; NULL if there were none. It has
// no side effects, and cannot trap or overflow.
Node *dependences_test(const Dependences *dependences);
bool dependences_need_test(const Dependences *dependences);

#endif
