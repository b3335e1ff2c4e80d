// A stretch runs from a barrier that is a statement of a block to the next. What stands before the
// first and behind the last belongs to the stretch around the block.
#include "passes/analysis/pocl/loop_barriers.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/access.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"

// Sets, since access_separate() would have to look at each pair of accesses.
typedef struct Touched {
    Map roots;        // those that overlap no other
    Effects spaces;   // as if they were read
    Effects anywhere; // those in which it is not known where
} Touched;

typedef struct Stretch {
    Nodes loops;
    size_t written; // choices
    Nodes lifted;   // likewise, in order
    bool is_open;   // it goes on in a helper's callers, or in a loop's next trip
    Touched loaded, stored;
    bool updates;
} Stretch;

typedef struct Survey {
    Context *cx;
    bool is_helper;
    Map stretch_of; // by node
    Map lifting;    // the loops that may lift tests, and all nodes in them
    VECTOR(Stretch *) stretches;
} Survey;

static bool is_dead_arm(const Node *node) {
    int64_t value;
    return node->parent->kind == NODE_IF && node_index(node) != IF_CONDITION &&
           loop_evaluate_integer(node->parent->children[IF_CONDITION], &value) &&
           (value != 0) != (node_index(node) == IF_THEN);
}

static Stretch *add_stretch(Survey *survey) {
    VECTOR_PUSH(survey->cx, &survey->stretches, NEW(survey->cx, Stretch));
    return VECTOR_LAST(&survey->stretches);
}

static void divide(Survey *survey, const Node *block, Stretch *around) {
    const bool is_kernel = !survey->is_helper && block->parent->kind == NODE_FUNCTION;
    const Node *last = NULL;
    FOR_EACH_CHILD (statement, block)
        last = statement_call(statement, "barrier") ? statement : last;
    // PoCL starts and ends each trip with a barrier, unless LLVM has unrolled the loop.
    if (last && loop_repeats(block->parent) && !(effects_of(block) & EFFECTS_JUMP) &&
        !loop_has_constant_trips(survey->cx, block->parent)) {
        around = add_stretch(survey);
        around->is_open = true;
    }
    Stretch *stretch = around;
    FOR_EACH_CHILD (statement, block) {
        if (statement_call(statement, "barrier"))
            stretch = statement == last && !is_kernel ? around : add_stretch(survey);
        map_put(survey->cx, &survey->stretch_of, statement, stretch);
    }
}

// PoCL keeps in memory what is volatile, and what a loop carries. It adds no barrier to a loop that
// holds a choice, so those stores stay in the stretch.
static bool stores_own_variable(const Node *node, BarrierChoice choice) {
    const Node *loop = node_enclosing_loop(node);
    if (choice == CHOICE_WRITTEN && loop && loop_repeats(loop) && !loop_is_innermost(loop) &&
        !(effects_of(loop) & EFFECT_BARRIER))
        return true;
    return node->kind == NODE_NAME && symbol_is_private(node->symbol) && node->type->is_volatile &&
           (effects_use(node) & USE_WRITE);
}

static void note(Survey *survey, const Node *node) {
    Context *cx = survey->cx;
    if (!map_has(&survey->stretch_of, node))
        map_put(cx, &survey->stretch_of, node, map_get(&survey->stretch_of, node->parent));
    Stretch *stretch = map_get(&survey->stretch_of, node);
    if (node->kind == NODE_BLOCK)
        divide(survey, node, stretch);
    if (barrier_choice_is_stop(cx, node))
        VECTOR_PUSH(cx, &stretch->loops, (Node *)node);
    const bool is_in_loop = map_has(&survey->lifting, node->parent);
    if (is_in_loop || barrier_choice_may_lift(cx, node))
        map_add(cx, &survey->lifting, node);
    const BarrierChoice choice = barrier_choice_of(cx, node, is_in_loop);
    if (choice == CHOICE_LIFTED)
        VECTOR_PUSH(cx, &stretch->lifted, (Node *)node);
    stretch->written += choice == CHOICE_WRITTEN;
    stretch->updates |= stores_own_variable(node, choice);
}

static bool stands_apart(const Access *access) {
    const Symbol *root = access->address.root;
    return root && (access->space != SPACE_GLOBAL || root->type->is_restrict ||
                    root->type->kind == TYPE_HANDLE);
}

static void touch(Context *cx, Touched *touched, const Access *access) {
    const Effects spaces = effects_reading(access->space);
    touched->spaces |= spaces;
    if (stands_apart(access))
        map_add(cx, &touched->roots, access->address.root);
    else
        touched->anywhere |= spaces;
}

static bool meets(const Touched *touched, const Access *access) {
    const Effects spaces = effects_reading(access->space);
    if (!access->address.root)
        return touched->spaces & spaces;
    return map_has(&touched->roots, access->address.root) || (touched->anywhere & spaces);
}

static void note_access(const Survey *survey, const Access *access) {
    Stretch *stretch = map_get(&survey->stretch_of, access->node);
    if (!stretch) // in a dead arm
        return;
    if (access->reads)
        touch(survey->cx, &stretch->loaded, access);
    if (access->writes)
        touch(survey->cx, &stretch->stored, access);
    stretch->updates |= (access->reads && meets(&stretch->stored, access)) ||
                        (access->writes && meets(&stretch->loaded, access));
}

// The tests that might be lifted out of a loop are no choices once it is gone.
static bool chooses_without(const Stretch *stretch, const Node *loop) {
    const Nodes *tests = &stretch->lifted;
    return stretch->written > 0 ||
           (tests->count > 0 && !(loop_is_innermost(loop) && node_contains(loop, tests->items[0]) &&
                                  node_contains(loop, VECTOR_LAST(tests))));
}

static LoopBarriers sum_up(const Survey *survey) {
    LoopBarriers found = {0};
    FOR_EACH (each, &survey->stretches) {
        const Stretch *stretch = *each;
        const size_t choices = stretch->written + stretch->lifted.count;
        found.loops += stretch->loops.count;
        found.choices += choices;
        found.choices_beside_updates += stretch->updates ? choices : 0;
        FOR_EACH (loop, &stretch->loops)
            if (stretch->is_open || chooses_without(stretch, *loop))
                map_add(survey->cx, &found.needed, *loop);
    }
    return found;
}

static LoopBarriers survey_function(Context *cx, const Node *function) {
    const Node *body = function->children[FUNCTION_BODY];
    Survey survey = {cx, .is_helper = !symbol_is_entry_point(function->symbol)};
    Stretch *first = add_stretch(&survey);
    first->is_open = first->updates = survey.is_helper;
    map_put(cx, &survey.stretch_of, function, first);
    for (const Node *node = body; node;) {
        const bool is_dead = is_dead_arm(node);
        if (!is_dead)
            note(&survey, node);
        node = is_dead ? node_skip(body, node) : node_next(body, node);
    }
    const Accesses accesses = accesses_of(cx, body);
    FOR_EACH (access, &accesses)
        note_access(&survey, access);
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
    if (!barrier_choice_may_stop(cx, function))
        return (LoopBarriers){0};
    const Nodes hosts = loop_barriers_hosts(cx, function, EFFECT_BARRIER);
    LoopBarriers found = hosts.count > 0 ? survey_function(cx, function) : (LoopBarriers){0};
    FOR_EACH (host, &hosts)
        found.may_have_columns |= (*host)->symbol->is_kernel && group_may_be_column(cx, *host);
    return found;
}
