// A best-first search. After the seeds and the preset, it turns one knob of a measured candidate,
// picking the turn with the best expected time: that of the candidate, divided by what the same
// turn gained elsewhere or, if it is new, by the knob's promise. Gains that were found apart are
// thus soon tried together. Rewriting is cheap and building is not, so each proposal is rewritten
// here first, and is dropped if its sizes do not fit or its output has been seen.
#include "driver/tune/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/support/name.h"

enum { PARENTS_CONSIDERED = 6 };
#define CHARGE_FOR_A_STEP 0.005

// ---- Drafts

typedef struct Draft {
    const Search *search;
    Strings steps;
    Strings useful_steps;
    uint64_t fingerprint; // of the output
    bool fits;            // every launch
} Draft;

static uint64_t fingerprint_of(const Text *text) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325); // FNV-1a
    for (size_t i = 0; i < text->length; i++)
        hash = (hash ^ (unsigned char)text->bytes[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static bool has_applied(Context *cx, const Rewrite *rewrite, const char *step) {
    const Pass *pass = pass_find(string_copy(cx, step, strcspn(step, ":")));
    FOR_EACH (remark, &rewrite->remarks) {
        const Pass *author = remark->status == REMARK_APPLIED ? pass_find(remark->pass) : NULL;
        if (author && (!pass || author == pass || (author->flags & pass->flags & PASS_MERGES)))
            return true;
    }
    return false;
}

static void write_draft(Context *cx, void *data) {
    Draft *draft = data;
    const Search *search = draft->search;
    Rewrite rewrite = problem_rewrite(cx, search->problem, search_pipeline(search, &draft->steps));
    draft->fingerprint = fingerprint_of(&rewrite.text);
    FOR_EACH (step, &draft->steps)
        if (has_applied(cx, &rewrite, *step))
            VECTOR_PUSH(search->problem->job->cx, &draft->useful_steps, *step);
    draft->fits = true;
    FOR_EACH (testbed, &search->kernel->testbeds)
        draft->fits &= launch_fits(cx, (*testbed)->launch, &rewrite.rules);
}

static bool is_new(Search *search, const void *bytes, size_t length) {
    Context *cx = search->problem->job->cx;
    return map_add(cx, &search->seen, name_intern(cx, bytes, length));
}

// Returns NULL if there is nothing to measure.
static Candidate *propose(Search *search, const Candidate *proposal) {
    Context *cx = search->problem->job->cx;
    Draft draft = {.search = search, .steps = proposal->steps};
    const char *error = job_attempt(search->problem->job, write_draft, &draft);
    if (error ? !is_new(search, error, strlen(error))
              : !draft.fits || !is_new(search, &draft.fingerprint, sizeof draft.fingerprint))
        return NULL;

    Candidate *candidate = NEW(cx, Candidate);
    *candidate = *proposal;
    VECTOR_PUSH(cx, &search->candidates, candidate);
    if (error) {
        candidate->verdict = VERDICT_WRONG;
        candidate->note = error;
        return candidate;
    }
    Draft trimmed = {.search = search, .steps = draft.useful_steps};
    if (trimmed.steps.count < draft.steps.count &&
        !job_attempt(search->problem->job, write_draft, &trimmed) &&
        trimmed.fingerprint == draft.fingerprint)
        candidate->steps = trimmed.steps;
    return candidate;
}

static Candidate *propose_choice(Search *search, Candidate proposal) {
    if (!is_new(search, &proposal.choice, sizeof proposal.choice))
        return NULL;
    proposal.has_choice = true;
    proposal.steps = space_steps(search->problem->job->cx, &search->space, &proposal.choice);
    return propose(search, &proposal);
}

// ---- Turning knobs

static double expected_gain(const Search *search, KnobKind kind, int from, int to) {
    const Knob *knob = &search->space.knobs[kind];
    const Experience *experience = &search->experience[kind][to];
    if (experience->gain > 0 && experience->from == from)
        return experience->gain;
    // Leaving a pass out, and leaping far along an ordered knob, are less likely to pay.
    double doubt = knob->is_ordered && from && to ? abs(to - from) : to ? 1 : 3;
    double gain = 1 + (knob->promise - 1) / (doubt * doubt);
    return experience->gain > 0 ? gain * sqrt(fmin(experience->gain, 1)) : gain;
}

static void consider_turns(Search *search, const Candidate *parent, Candidate *best) {
    Context *cx = search->problem->job->cx;
    for (KnobKind kind = 0; kind < KNOB_COUNT; kind++) {
        for (size_t to = 0; to < search->space.knobs[kind].steps.count; to++) {
            Candidate turn = {.choice = parent->choice, .parent = parent, .turned = kind};
            turn.choice.positions[kind] = (uint8_t)to;
            turn.seconds = parent->seconds /
                           expected_gain(search, kind, parent->choice.positions[kind], (int)to);
            if ((!best->parent || turn.seconds < best->seconds) &&
                !map_has(&search->seen,
                         name_intern(cx, (const char *)&turn.choice, sizeof turn.choice)))
                *best = turn;
        }
    }
}

// Its parent is NULL if every turn has been tried.
static Candidate best_turn(Search *search, const Candidates *ranking) {
    Candidate best = {0};
    size_t parents = 0;
    FOR_EACH (parent, ranking)
        if ((*parent)->has_choice && parents++ < PARENTS_CONSIDERED)
            consider_turns(search, *parent, &best);
    return best;
}

Candidate *search_next(Search *search, double deadline) {
    Candidates ranking = search_ranking(search);
    Candidate *next = NULL;
    while (!next && clock_seconds() < deadline) {
        size_t seed = search->seeds_taken++;
        if (seed < search->space.seeds.count) {
            next = propose_choice(search, (Candidate){.choice = search->space.seeds.items[seed],
                                                      .is_preset = seed == 0});
        } else if (seed == search->space.seeds.count) {
            Candidate preset = {.is_preset = true};
            VECTOR_PUSH(search->problem->job->cx, &preset.steps, "O2");
            next = propose(search, &preset);
        } else {
            Candidate turn = best_turn(search, &ranking);
            if (!turn.parent)
                break;
            next = propose_choice(search, turn);
        }
    }
    return next;
}

void search_record(Search *search, const Candidate *candidate) {
    static const double gain_of_failure = 0.5;
    const Candidate *parent = candidate->parent;
    if (!parent)
        return;
    KnobKind kind = candidate->turned;
    search->experience[kind][candidate->choice.positions[kind]] =
        (Experience){candidate->verdict == VERDICT_TIMED ? parent->seconds / candidate->seconds
                                                         : gain_of_failure,
                     parent->choice.positions[kind]};
}

Search *search_create(const Problem *problem, const TunedKernel *kernel, const DeviceInfo *device,
                      double original_seconds) {
    Search *search = NEW(problem->job->cx, Search);
    search->problem = problem;
    search->kernel = kernel;
    search->space = space_create(problem, kernel, device);
    Candidate *original =
        propose_choice(search, (Candidate){.verdict = VERDICT_TIMED, .seconds = original_seconds});
    if (original->verdict != VERDICT_TIMED)
        context_fail(problem->job->cx, 0, "%s", original->note);
    return search;
}

bool search_ran_out_of_time(const Search *search) {
    for (size_t i = 1; i < search->candidates.count; i++)
        if (search->candidates.items[i]->verdict != VERDICT_PENDING)
            return false;
    return search->candidates.count > 1 || search->seeds_taken <= search->space.seeds.count;
}

double candidate_cost(const Candidate *candidate, double seconds) {
    return seconds * (1 + CHARGE_FOR_A_STEP * (double)candidate->steps.count);
}

static int compare_costs(const void *left, const void *right) {
    const Candidate *a = *(Candidate *const *)left, *b = *(Candidate *const *)right;
    double x = candidate_cost(a, a->seconds), y = candidate_cost(b, b->seconds);
    return (x > y) - (x < y);
}

Candidates search_ranking(const Search *search) {
    Candidates ranking = {0};
    FOR_EACH (candidate, &search->candidates)
        if ((*candidate)->verdict == VERDICT_TIMED)
            VECTOR_PUSH(search->problem->job->cx, &ranking, *candidate);
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, compare_costs);
    return ranking;
}

const char *search_pipeline(const Search *search, const Strings *steps) {
    Text text = {0};
    FOR_EACH (step, steps)
        text_printf(search->problem->job->cx, &text, "%s%s@%s", text.length ? "," : "", *step,
                    search->kernel->name);
    return text_string(&text);
}
