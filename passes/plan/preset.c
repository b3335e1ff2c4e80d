// -O2 plans each kernel in two rounds. The first sees the loops as they were written, and may
// reshape the kernel. The second follows the groundwork, which lays open the loads that neighbours
// share, and may merge work-items. A round takes the best plan that the passes accept.
#include "passes/plan/preset.h"

#include "passes/analysis/lockstep.h"
#include "passes/plan/pipeline.h"
#include "passes/plan/pocl_rules.h"
#include "passes/plan/table.h"
#include "passes/plan/upkeep.h"
#include "passes/plan/verdict.h"
#include "passes/rewrite/lane_access.h"
#include "passes/rewrite/narrow_ids.h"
#include "passes/rewrite/unrestrict.h"
#include "passes/transform/inline/queries.h"

enum {
    MOST_DECLINES = 2, // of one pass, after which its other plans are not tried
    MOST_STARTS = 2,   // ways of reshaping from which merges are looked for
};

// What has been settled for one kernel.
typedef struct Course {
    FunctionState *state;
    Planning planning;
    Profile profile; // as of the last round
    Verdict verdict;
    bool is_closed; // its plan is complete
} Course;

typedef VECTOR(Course) Courses;

// ---- Phases ----

static Steps steps_of_phase(const Runner *runner, Phase phase, const Step *scope,
                            const Course *course) {
    Steps steps = {0};
    for (size_t index = 0; row_at(index); index++) {
        const PassRow *row = row_at(index);
        if (!(row->phases & phase) ||
            (course && row->is_wanted && !row->is_wanted(&course->planning, &course->profile)))
            continue;
        Step step = row_step(runner->cx, row, runner->settings->target);
        if (phase == PHASE_LIGHT && row->on_gpu.key)
            step_set_text(runner->cx, &step, row->on_gpu.key, row->on_gpu.value);
        step.function = scope->function;
        step.line = scope->line;
        VECTOR_PUSH(runner->cx, &steps, step);
    }
    return steps;
}

static void run_phase(Runner *runner, Phase phase, const Step *scope) {
    const Steps steps = steps_of_phase(runner, phase, scope, NULL);
    runner_run(runner, &steps, NULL);
}

static void run_phase_on(FunctionState *state, Phase phase, const Step *preset,
                         const Course *course) {
    const Step scope = {.function = state->function->name->text, .line = preset->line};
    const Steps steps = steps_of_phase(state->runner, phase, &scope, course);
    runner_run(state->runner, &steps, state);
}

// A kernel that was rebuilt around barriers gains nothing by another copy of its body.
static void clean(Runner *runner, const Step *preset, const Courses *courses) {
    Map closed = {0};
    FOR_EACH (course, courses)
        if (course->is_closed)
            map_add(runner->cx, &closed, course->state);
    if (!closed.entries) {
        run_phase(runner, PHASE_CLEAN, preset);
        return;
    }
    FOR_EACH (state, &runner->functions)
        if (!map_has(&closed, state) && runner_reaches(state, preset))
            run_phase_on(state, PHASE_CLEAN, preset, NULL);
}

// ---- Rounds ----

static size_t *declines_of(Context *cx, Map *declines, const Pass *pass) {
    if (!map_has(declines, pass))
        map_put(cx, declines, pass, NEW(cx, size_t));
    return map_get(declines, pass);
}

// Returns NULL where the best that is left is to do nothing in this round.
static const Plan *take_best(Course *course, const Plans *plans) {
    Context *cx = course->planning.cx;
    Map declines = {0};
    FOR_EACH (plan, plans) {
        Steps steps = plan->steps;
        steps.count = course->planning.is_early ? plan->early_steps : steps.count;
        if (steps.count == 0)
            return NULL;
        bool is_hopeless = false;
        FOR_EACH (step, &steps)
            is_hopeless |= *declines_of(cx, &declines, step->pass) >= MOST_DECLINES;
        if (is_hopeless)
            continue;
        const Refusal refusal = runner_try(course->state, &steps);
        if (!refusal.step)
            return plan;
        ++*declines_of(cx, &declines, refusal.step->pass);
        verdict_note_refusal(&course->verdict, plan, &refusal);
    }
    return NULL;
}

// The launch file speaks of the launch before the steps that have run.
static const LaunchHint *follow_rule(Context *cx, const LaunchHint *old, const LaunchRule *rule) {
    LaunchHint *hint = NEW(cx, LaunchHint);
    NdRange range = {.dimensions = old->dimensions};
    *hint = *old;
    memcpy(range.global, old->global, sizeof range.global);
    memcpy(range.local, old->local, sizeof range.local);
    launch_rule_apply(cx, rule, &range);
    memcpy(hint->global, range.global, sizeof range.global);
    memcpy(hint->local, range.local, sizeof range.local);
    for (int d = 0; d < GROUP_DIMENSIONS; d++)
        hint->global_step[d] = old->global_step[rule->source[d]];
    return hint;
}

bool preset_observes_group(FunctionState *kernel) {
    const Runner *runner = kernel->runner;
    const Effects effects = effects_of(kernel->function);
    if (!(effects & EFFECT_GROUP) || (effects & EFFECT_BARRIER))
        return effects & (EFFECT_LOCAL_ID | EFFECT_GROUP | EFFECT_BARRIER);
    const Checkpoint checkpoint = runner_begin_trial(kernel);
    queries_restore_global_ids(
        &(PassRun){runner->cx, runner->settings, kernel->function, .state = kernel});
    const bool observes = effects_of(kernel->function) & EFFECTS_OBSERVING_GROUP;
    runner_roll_back(kernel, &checkpoint);
    return observes;
}

static void take_profile(Course *course) {
    FunctionState *state = course->state;
    const Outcome *outcome = &state->outcome;
    Planning *planning = &course->planning;
    *planning = plan_begin(course->state, state->runner->settings);
    if (outcome->has_rule && planning->hint)
        planning->hint = follow_rule(planning->cx, planning->hint, &outcome->rule);
    planning->may_divide &= !outcome->reshaping.is_replayed;
    course->profile = profile_of(planning->cx, planning->settings, state->function, planning->hint,
                                 preset_observes_group(state));
}

static Plans list_first_round(Course *course) {
    take_profile(course);
    return plan_list(&course->planning, &course->profile, true);
}

static Plans list_second_round(Course *course, const Step *preset) {
    if (course->profile.observes_group && !course->planning.may_divide)
        take_profile(course); // privatize may have ended that
    run_phase_on(course->state, PHASE_GROUNDWORK, preset, course);
    take_profile(course);
    return plan_list(&course->planning, &course->profile, false);
}

// Adds the plans that go on from an open one of the first round. What the groundwork will make of
// the kernel is best known by trying it.
static void look_ahead(Course course, const Plan *start, Plans *all) {
    Context *cx = course.planning.cx;
    const Step anywhere = {0};
    const Checkpoint checkpoint = runner_begin_trial(course.state);
    const Refusal refusal =
        start->steps.count ? runner_try(course.state, &start->steps) : (Refusal){0};
    Plans plans = {0};
    if (!refusal.step) {
        run_phase_on(course.state, PHASE_CLEAN, &anywhere, NULL);
        plans = list_second_round(&course, &anywhere);
    }
    FOR_EACH (merge, &plans) {
        Plan plan = *start;
        plan.steps.capacity = plan.steps.count;
        FOR_EACH (step, &merge->steps)
            VECTOR_PUSH(cx, &plan.steps, *step);
        plan.estimate = merge->estimate;
        plan.doubt += merge->doubt;
        VECTOR_PUSH(cx, all, plan);
    }
    runner_roll_back(course.state, &checkpoint);
}

static Plans complete_plans(const Course *course, const Plans *first_round) {
    Plans all = {0};
    size_t starts = 0;
    FOR_EACH (plan, first_round) {
        if (!plan->profile)
            VECTOR_PUSH(course->planning.cx, &all, *plan);
        else if (plan->steps.count == 0 || starts++ < MOST_STARTS)
            look_ahead(*course, plan, &all);
    }
    return plan_rank(course->planning.cx, &all);
}

static void play_first_round(Course *course) {
    Plans plans = list_first_round(course);
    course->verdict.original = course->planning.plans.items[0].estimate;
    if (plans.count == 1)
        return;
    plans = complete_plans(course, &plans);
    course->verdict.reshaping = take_best(course, &plans);
    course->is_closed = course->verdict.reshaping && !course->verdict.reshaping->profile;
}

static void play_second_round(Course *course, const Step *preset) {
    const Plans plans = list_second_round(course, preset);
    course->verdict.merge = take_best(course, &plans);
}

// ---- Presets ----

static bool is_plannable(const FunctionState *state, const Step *preset) {
    return state->function->symbol->is_kernel && runner_reaches(state, preset);
}

static void run_o2(Runner *runner, const Step *preset) {
    Courses courses = {0};
    FOR_EACH (state, &runner->functions)
        if (is_plannable(state, preset) && !state->obstacle)
            VECTOR_PUSH(runner->cx, &courses, (Course){.state = state});
    run_phase(runner, PHASE_FIRST, preset);
    FOR_EACH (course, &courses)
        if (!runner_find_obstacle(course->state))
            play_first_round(course);
    clean(runner, preset, &courses);
    FOR_EACH (course, &courses) {
        if (runner_find_obstacle(course->state))
            continue;
        if (!course->is_closed)
            play_second_round(course, preset);
        verdict_state(course->state, &course->planning, &course->profile, &course->verdict);
    }
}

static void run_preset(Runner *runner, const Step *preset) {
    const size_t first_remark = runner->remarks.count;
    if (strcmp(preset->preset, "O0") == 0)
        return;
    const bool plans = strcmp(preset->preset, "O2") == 0;
    if (plans)
        run_o2(runner, preset);
    else
        run_phase(runner, PHASE_LIGHT, preset);
    FOR_EACH (state, &runner->functions)
        if (is_plannable(state, preset) && (!plans || state->obstacle))
            verdict_state_unplanned(state);
    verdict_thin_remarks(runner, first_remark);
    FOR_EACH (state, &runner->functions)
        if (state->outcome.is_changed && runner_reaches(state, preset))
            verdict_state_unread_tables(state);
}

Runner *preset_create_runner(Context *cx, const Settings *settings) {
    Runner *runner = runner_create(cx, settings, &upkeep_of_passes);
    FOR_EACH (state, &runner->functions)
        if (!state->obstacle && lockstep_find_load(cx, state->function))
            state->obstacle = LOCKSTEP_REASON;
    return runner;
}

// The passes that only -O2 runs change what its planner sees, so a second -O2 would plan anew.
static void note_planned_functions(Runner *runner) {
    FOR_EACH (state, &runner->functions) {
        FOR_EACH (pass, &state->outcome.passes) {
            const PassRow *row = row_find(*pass);
            state->outcome.needs_note |= row && row->phases && !(row->phases & PHASE_LIGHT);
        }
    }
}

// The simplifying steps that others follow in the pipeline, and the folds of its presets.
static Steps early_steps_of(const Runner *runner, const Steps *pipeline) {
    Steps early = {0};
    FOR_EACH (step, pipeline) {
        const PassRow *row = step->pass ? row_find(step->pass->name) : NULL;
        if (row && row->is_harmless && step != &VECTOR_LAST(pipeline))
            VECTOR_PUSH(runner->cx, &early, *step);
        if (step->pass || strcmp(step->preset, "O0") == 0)
            continue;
        const Phase phase = strcmp(step->preset, "O2") == 0 ? PHASE_FIRST : PHASE_LIGHT;
        const Steps steps = steps_of_phase(runner, phase, step, NULL);
        FOR_EACH (part, &steps)
            if (part->pass == pass_find("fold"))
                VECTOR_PUSH(runner->cx, &early, *part);
    }
    return early;
}

// A later pass may make constants, which such a step would take further in a second run.
static void note_unsettled_functions(Runner *runner, const Steps *pipeline) {
    const Steps early = early_steps_of(runner, pipeline);
    for (size_t i = 0; i < early.count; i++) {
        FOR_EACH (state, &runner->functions) {
            if (!state->outcome.is_changed || state->outcome.needs_note)
                continue;
            const Checkpoint checkpoint = runner_begin_trial(state);
            const bool changes_more = runner_run_step(runner, &early, i, state);
            runner_roll_back(state, &checkpoint);
            state->outcome.needs_note = changes_more;
        }
    }
}

static void avoid_faults_of_drivers(Runner *runner) {
    FOR_EACH (state, &runner->functions) {
        PassRun run = {runner->cx, runner->settings, state->function, .state = state};
        if (!state->outcome.is_changed)
            continue;
        pocl_rules_finish(&run);
        lane_access_expand(&run);
        narrow_ids_apply(&run);
    }
}

void preset_run_pipeline(Runner *runner, const Steps *pipeline) {
    runner_recall(runner, pipeline);
    Treatments treatments = {0};
    pocl_rules_prepare(runner, &treatments);
    VECTOR_PUSH(runner->cx, &treatments, workaround_prepare(runner, &workaround_unrestrict));
    for (size_t i = 0; i < pipeline->count; i++) {
        const size_t remarks = runner->remarks.count;
        if (pipeline->items[i].pass)
            runner_run_step(runner, pipeline, i, NULL);
        else
            run_preset(runner, &pipeline->items[i]);
        if (runner->remarks.count == remarks)
            runner_warn_of_idle_scope(runner, &pipeline->items[i]);
    }
    runner_finish(runner);
    FOR_EACH (state, &runner->functions)
        pocl_rules_review(state);
    note_planned_functions(runner);
    note_unsettled_functions(runner, pipeline);
    for (size_t i = 0; i < treatments.count;)
        i = workaround_apply(treatments.items[i]) ? 0 : i + 1;
    avoid_faults_of_drivers(runner);
}

Plans preset_list_plans(FunctionState *kernel) {
    Course course = {.state = kernel};
    run_phase_on(kernel, PHASE_FIRST, &(Step){0}, NULL);
    const Plans plans = list_first_round(&course);
    return complete_plans(&course, &plans);
}
