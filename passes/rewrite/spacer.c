// The shapes are LLVM's, so the source is read for what may become one.
#include "passes/rewrite/spacer.h"

#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/bare_barrier.h"
#include "passes/analysis/pocl/barrier_tails.h"

enum { EFFECTS_STAYING = EFFECTS_WRITE | EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE | EFFECTS_JUMP };

// The last statement of an arm that branches or has an effect, since LLVM may move all that
// follows.
static const Node *find_end(Context *cx, const Node *arm) {
    if (!arm)
        return NULL;
    if (loop_has_constant_trips(cx, arm))
        return find_end(cx, loop_body(arm));
    if (arm->kind != NODE_BLOCK)
        return (effects_of(arm) & EFFECTS_STAYING) || barrier_tails_count_branches(cx, arm) ? arm
                                                                                            : NULL;
    const Node *end = NULL;
    for (uint32_t i = arm->count; !end && i-- > 0;)
        end = find_end(cx, arm->children[i]);
    return end;
}

static bool ends_in_barrier(Context *cx, const Node *arm) {
    const Node *end = find_end(cx, arm);
    return node_is(end, NODE_EXPRESSION) && (effects_of(end) & EFFECT_BARRIER);
}

static bool ends_in_branch(Context *cx, const Node *arm) {
    const Node *end = find_end(cx, arm);
    return end && barrier_tails_count_branches(cx, end) > 0;
}

static bool is_made_or_changed(const Node *choice) {
    for (const Node *node = choice; node->kind != NODE_FUNCTION; node = node->parent)
        if (node->flags & NODE_FRESH)
            return true;
    return choice->flags & NODE_DIRTY;
}

static bool is_in_loop_with_barrier(const Node *choice) {
    for (const Node *loop = node_enclosing_loop(choice); loop; loop = node_enclosing_loop(loop))
        if (effects_of(loop) & EFFECT_BARRIER)
            return true;
    return false;
}

// No values meet at the end of a kernel.
static bool ends_kernel(const Node *function, const Node *choice) {
    return symbol_is_entry_point(function->symbol) &&
           statement_final(function->children[FUNCTION_BODY]) == choice;
}

typedef struct Placement {
    Node *arm, *spacer;
} Placement;

typedef VECTOR(Placement) Placements;

static Node *build_spacer(PassRun *run, const char *comment) {
    Context *cx = run->cx;
    Node *name = build_name(cx, pass_fresh_name(run, "spacer"), NULL);
    return edit_comment(cx, quote_statement(cx, "volatile int $1 = 0;", name), comment);
}

static void place_spacer(PassRun *run, Placements *placements, Node *arm, const char *comment) {
    VECTOR_PUSH(run->cx, placements, (Placement){arm, build_spacer(run, comment)});
}

static Placements find_placements(PassRun *run) {
    Context *cx = run->cx;
    Placements placements = {0};
    FOR_EACH_NODE (choice, run->function) {
        if (choice->kind != NODE_IF || !is_made_or_changed(choice) ||
            ends_kernel(run->function, choice))
            continue;
        Node *const *arms = choice->children;
        for (uint32_t i = IF_THEN; i <= IF_ELSE; i++)
            if (ends_in_barrier(cx, arms[i]))
                place_spacer(run, &placements, arms[i],
                             "PoCL may crash if a barrier ends the branch.");
        if (ends_in_branch(cx, arms[IF_ELSE]) && ends_in_branch(cx, arms[IF_THEN]) &&
            is_in_loop_with_barrier(choice))
            place_spacer(run, &placements, arms[IF_ELSE],
                         "PoCL may crash if both branches end in a test.");
    }
    return placements;
}

static void fill_bare_barriers(PassRun *run) {
    const BareBarriers bare = bare_barrier_find(run->cx, run->function);
    FOR_EACH (barrier, &bare.written)
        edit_insert_after(
            run->cx, *barrier,
            build_spacer(run, "PoCL may go wrong if a barrier stands alone between tests."));
    FOR_EACH (statement, &bare.implicit)
        if (node_is_live(*statement))
            edit_insert_before(
                run->cx, *statement,
                build_spacer(run, "PoCL may go wrong if a test comes first, before a barrier."));
    if (bare.written.count + bare.implicit.count > 0)
        pass_refresh(run);
}

void spacer_insert(PassRun *run) {
    if (!(effects_of(run->function) & EFFECT_BARRIER))
        return;
    pass_refresh(run);
    fill_bare_barriers(run);
    const Placements placements = find_placements(run);
    // Inner ones first, since an arm that is given braces is copied.
    for (size_t i = placements.count; i-- > 0;) {
        const Placement placement = placements.items[i];
        if (placement.arm->kind == NODE_BLOCK)
            edit_insert_child(run->cx, placement.arm, placement.arm->count, placement.spacer);
        else
            edit_insert_after(run->cx, placement.arm, placement.spacer);
    }
    pass_refresh(run);
}
