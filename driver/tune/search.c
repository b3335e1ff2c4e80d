// A best-first search. It takes -O2 and the planner's best plans first, then a neighbour of a
// measured candidate, the one with the best expected time: that of the candidate, divided by what
// the same move gained elsewhere or, if it is new, by its promise. Gains that were found apart are
// thus soon tried together. Now and then it takes a further plan, in case the estimates mislead.
// Rewriting is cheap and building is not, so each proposal is rewritten here first, and is dropped
// if its sizes do not fit or its output has been seen.
#include "driver/tune/search.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/frontend.h"
#include "frontend/support/name.h"

enum {
    FIRST_PLANS = 8,   // that are tried before any neighbour
    TURN_OF_PLANS = 4, // afterwards, one candidate in so many is a plan
    PARENTS_CONSIDERED = 6,
};
#define GAIN_OF_FAILURE 0.5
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
        if (author && (!pass || author == pass || author->run == pass->run))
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

static Candidate *propose_steps(Search *search, Candidate proposal) {
    Context *cx = search->problem->job->cx;
    const char *spelled = pipeline_spell(cx, &proposal.proposed, ",");
    if (!is_new(search, spelled, strlen(spelled)))
        return NULL;
    FOR_EACH (step, &proposal.proposed)
        VECTOR_PUSH(cx, &proposal.steps, step_spell(cx, step));
    return propose(search, &proposal);
}

// ---- Neighbours

typedef struct Choice {
    Candidate *parent; // NULL if every move has been tried
    Move *move;
    double seconds; // expected
} Choice;

static void consider_moves(Search *search, Candidate *parent, Choice *best) {
    Context *cx = search->problem->job->cx;
    if (!parent->has_moves)
        parent->moves = space_neighbours(cx, &search->space, &parent->proposed);
    parent->has_moves = true;
    FOR_EACH (move, &parent->moves) {
        const double *gain = map_get(&search->gains, name_of(cx, move->name));
        const double seconds = parent->seconds / (gain ? *gain : move->promise);
        if (!best->parent || seconds < best->seconds)
            *best = (Choice){parent, move, seconds};
    }
}

static Choice choose_move(Search *search, const Candidates *ranking) {
    Choice best = {0};
    for (size_t i = 0; i < ranking->count && i < PARENTS_CONSIDERED; i++)
        consider_moves(search, ranking->items[i], &best);
    return best;
}

static Candidate *take_move(Search *search, Choice choice) {
    const Move move = *choice.move;
    *choice.move = VECTOR_LAST(&choice.parent->moves);
    choice.parent->moves.count--;
    return propose_steps(
        search, (Candidate){.proposed = move.steps, .parent = choice.parent, .move = move.name});
}

static Candidate *take_start(Search *search) {
    const size_t index = search->starts_taken++;
    return propose_steps(
        search, (Candidate){.proposed = search->space.starts.items[index], .is_preset = !index});
}

static Candidate *take_preset(Search *search) {
    Candidate preset = {.is_preset = true, .has_moves = true};
    search->has_tried_preset = true;
    VECTOR_PUSH(search->problem->job->cx, &preset.proposed, (Step){.preset = "O2"});
    return propose_steps(search, preset);
}

Candidate *search_next(Search *search, double deadline) {
    const Candidates ranking = search_ranking(search);
    Candidate *next = NULL;
    if (!search->has_tried_preset && clock_seconds() < deadline)
        next = take_preset(search);
    while (!next && clock_seconds() < deadline) {
        const bool has_start = search->starts_taken < search->space.starts.count;
        const size_t count = search->candidates.count;
        const bool is_turn_of_plan = count <= FIRST_PLANS || count % TURN_OF_PLANS == 0;
        const Choice choice =
            has_start && is_turn_of_plan ? (Choice){0} : choose_move(search, &ranking);
        if (choice.parent)
            next = take_move(search, choice);
        else if (has_start)
            next = take_start(search);
        else
            break;
    }
    return next;
}

void search_record(Search *search, const Candidate *candidate) {
    Context *cx = search->problem->job->cx;
    if (!candidate->parent)
        return;
    double *gain = NEW(cx, double);
    *gain = candidate->verdict == VERDICT_TIMED ? candidate->parent->seconds / candidate->seconds
                                                : GAIN_OF_FAILURE;
    map_put(cx, &search->gains, name_of(cx, candidate->move), gain);
}

// ---- The start

static void survey_kernel(Context *cx, void *data) {
    Search *search = data;
    const Problem *problem = search->problem;
    Settings settings = problem->request.settings;
    memset(&settings.hints, 0, sizeof settings.hints);
    VECTOR_PUSH(cx, &settings.hints, problem_hint(cx, search->kernel));
    frontend_translate(cx, &problem->request.options,
                       testbed_source(cx, search->kernel->testbeds.items[0]));
    search->space = space_create(problem->job->cx, cx, &settings, search->kernel->name);
}

// A sequence of launches may become one. The planner knows single launches only.
static void start_with_batch(Search *search) {
    Context *cx = search->problem->job->cx;
    Strings varied = {0};
    FOR_EACH (argument, &search->kernel->testbeds.items[0]->launch->arguments)
        if ((*argument)->is_sequence)
            VECTOR_PUSH(cx, &varied, (*argument)->name);
    if (!varied.count || search->problem->request.settings.relaunch == RELAUNCH_NEVER)
        return;
    Steps batch = {0};
    VECTOR_PUSH(cx, &batch, (Step){.pass = pass_find("batch")});
    step_set_text(cx, batch.items, "vary", string_join(cx, &varied, "+"));
    VECTOR_PUSH(cx, &search->space.starts, batch);
    Steps *starts = search->space.starts.items;
    memmove(starts + 1, starts, (search->space.starts.count - 1) * sizeof *starts);
    starts[0] = batch;
}

Search *search_create(const Problem *problem, const TunedKernel *kernel, double original_seconds) {
    Search *search = NEW(problem->job->cx, Search);
    search->problem = problem;
    search->kernel = kernel;
    const char *error = job_attempt(problem->job, survey_kernel, search);
    if (error)
        context_fail(problem->job->cx, 0, "%s", error);
    start_with_batch(search);
    Candidate *original =
        propose_steps(search, (Candidate){.verdict = VERDICT_TIMED, .seconds = original_seconds});
    if (original->verdict != VERDICT_TIMED)
        context_fail(problem->job->cx, 0, "%s", original->note);
    return search;
}

bool search_awaits_first(const Search *search) {
    return search->candidates.count > 1 ? search->candidates.items[1]->verdict == VERDICT_PENDING
                                        : !search->has_tried_preset;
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
