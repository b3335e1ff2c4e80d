// A stretch runs from a barrier that is a statement of a block to the next. What stands before the
// first and behind the last belongs to the stretch around the block.
#include "passes/analysis/loop_barriers.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/uniformity.h"

typedef struct Stretch {
    Nodes loops;
    size_t choices;
    bool writes;
} Stretch;

typedef struct Survey {
    Context *cx;
    const Uniformity *uniformity; // NULL in a helper, whose callers may pass what the group shares
    Map stretch_of;               // by node
    VECTOR(Stretch *) stretches;
} Survey;

static bool is_shared(const Survey *survey, const Node *code) {
    return !survey->uniformity || !uniformity_of_control(survey->uniformity, code);
}

static bool is_dead_arm(const Node *node) {
    int64_t value;
    return node->parent->kind == NODE_IF && node_index(node) != IF_CONDITION &&
           loop_evaluate_integer(node->parent->children[IF_CONDITION], &value) &&
           (value != 0) != (node_index(node) == IF_THEN);
}

// Whether LLVM leaves it a loop.
static bool stays_loop(Context *cx, const Node *node) {
    CountedLoop counted;
    if (!loop_repeats(node))
        return false;
    const int64_t trips = loop_analyze(cx, node, &counted) ? -1 : loop_trip_count(&counted);
    return trips < 0 || (trips > 1 && loop_hint(node).kind != HINT_FULL);
}

// Only innermost loops get a barrier, so an inner loop keeps one from the loop around it.
static bool bears_on_barriers(const Survey *survey, const Node *loop) {
    const Node *outer = node_enclosing_loop(loop);
    return is_shared(survey, loop_body(loop)) ||
           (outer && !(effects_of(outer) & EFFECT_BARRIER) && bears_on_barriers(survey, outer));
}

static bool may_stop(Context *cx, const Node *code) {
    const Nodes parts = function_with_callees(cx, code);
    FOR_EACH (part, &parts)
        FOR_EACH_NODE (node, *part)
            if (stays_loop(cx, node) || (effects_of_node(node) & EFFECT_BARRIER))
                return true;
    return false;
}

static bool leaves_early(const Node *node) {
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return node_is_loop(loop_of_jump(node));
    return node->kind == NODE_GOTO ||
           (node->kind == NODE_RETURN && node->parent->parent->kind != NODE_FUNCTION);
}

static bool is_choice(const Survey *survey, const Node *node) {
    Value value;
    if (leaves_early(node))
        return is_shared(survey, node);
    if (loop_repeats(node))
        return is_shared(survey, loop_body(node)) && !loop_has_constant_trips(survey->cx, node);
    return (node_is_choice(node) || node->kind == NODE_SWITCH) &&
           is_shared(survey, node->children[IF_THEN]) &&
           !loop_evaluate(node->children[IF_CONDITION], &value) && may_stop(survey->cx, node);
}

static bool calls_choice(const Survey *survey, const Node *node) {
    if (node->kind != NODE_CALL || !is_shared(survey, node) || !may_stop(survey->cx, node))
        return false;
    const Nodes parts = function_with_callees(survey->cx, node);
    for (size_t i = 1; i < parts.count; i++)
        FOR_EACH_NODE (part, parts.items[i])
            if (is_choice(&(Survey){.cx = survey->cx}, part))
                return true;
    return false;
}

static Stretch *add_stretch(Survey *survey) {
    VECTOR_PUSH(survey->cx, &survey->stretches, NEW(survey->cx, Stretch));
    return VECTOR_LAST(&survey->stretches);
}

static bool is_barrier(const Node *statement) {
    return statement->kind == NODE_EXPRESSION && call_is(statement->children[OPERAND], "barrier");
}

static void divide(Survey *survey, const Node *block, Stretch *around) {
    const bool is_kernel = survey->uniformity && block->parent->kind == NODE_FUNCTION;
    const Node *last = NULL;
    FOR_EACH_CHILD (statement, block)
        last = is_barrier(statement) ? statement : last;
    Stretch *stretch = around;
    FOR_EACH_CHILD (statement, block) {
        if (is_barrier(statement))
            stretch = statement == last && !is_kernel ? around : add_stretch(survey);
        map_put(survey->cx, &survey->stretch_of, statement, stretch);
    }
}

// The first stretch of a helper goes on in its callers.
static LoopBarriers sum_up(const Survey *survey) {
    LoopBarriers found = {0};
    FOR_EACH (each, &survey->stretches) {
        const Stretch *stretch = *each;
        const bool is_open = !survey->uniformity && each == survey->stretches.items;
        found.loops += stretch->loops.count;
        found.choices += stretch->choices;
        found.choices_beside_writes += is_open || stretch->writes ? stretch->choices : 0;
        FOR_EACH (loop, &stretch->loops)
            if (is_open || stretch->choices > 0)
                found.needed_loops += map_add(survey->cx, &found.needed, *loop);
    }
    return found;
}

static LoopBarriers survey_function(Context *cx, const Node *function) {
    const bool is_helper = !symbol_is_entry_point(function->symbol);
    const Node *body = function->children[FUNCTION_BODY];
    Survey survey = {cx, .uniformity = is_helper ? NULL : uniformity_analyze(cx, function)};
    map_put(cx, &survey.stretch_of, function, add_stretch(&survey));
    for (const Node *node = body; node;
         node = is_dead_arm(node) ? node_skip(body, node) : node_next(body, node)) {
        if (!map_has(&survey.stretch_of, node))
            map_put(cx, &survey.stretch_of, node, map_get(&survey.stretch_of, node->parent));
        Stretch *stretch = map_get(&survey.stretch_of, node);
        if (is_dead_arm(node))
            continue;
        if (node->kind == NODE_BLOCK)
            divide(&survey, node, stretch);
        if (stays_loop(cx, node) && bears_on_barriers(&survey, node))
            VECTOR_PUSH(cx, &stretch->loops, (Node *)node);
        stretch->choices += is_choice(&survey, node) || calls_choice(&survey, node);
        stretch->writes |= (effects_of_node(node) & (EFFECTS_WRITE | EFFECT_WRITES_VARIABLE)) != 0;
    }
    return sum_up(&survey);
}

Nodes loop_barriers_hosts(Context *cx, const Node *function, unsigned effects) {
    Nodes hosts = {0};
    if (effects_of(function) & effects)
        VECTOR_PUSH(cx, &hosts, (Node *)function);
    if (!function->symbol->is_called)
        return hosts;
    FOR_EACH_CHILD (kernel, cx->unit) {
        if (kernel == function || kernel->kind != NODE_FUNCTION || !kernel->symbol->is_kernel ||
            !(effects_of(kernel) & effects))
            continue;
        const Nodes callees = function_with_callees(cx, kernel);
        FOR_EACH (callee, &callees)
            if (*callee == function)
                VECTOR_PUSH(cx, &hosts, kernel);
    }
    return hosts;
}

LoopBarriers loop_barriers_find(Context *cx, const Node *function) {
    if (!may_stop(cx, function))
        return (LoopBarriers){0};
    const Nodes hosts = loop_barriers_hosts(cx, function, EFFECT_BARRIER);
    LoopBarriers found = hosts.count > 0 ? survey_function(cx, function) : (LoopBarriers){0};
    FOR_EACH (host, &hosts)
        found.may_have_columns |= (*host)->symbol->is_kernel && group_may_be_column(cx, *host);
    return found;
}
