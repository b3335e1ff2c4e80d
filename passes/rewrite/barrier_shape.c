// A barrier may be added wherever the whole group passes: it only rules out some orders of running.
#include "passes/rewrite/barrier_shape.h"

#include "frontend/sema/sema.h"
#include "frontend/support/map.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/uniformity.h"

// The ends of the paths on which a branch is open that was not before, or has grown.
static Nodes find_path_ends(Context *cx, const Node *function, const Map *inherited) {
    const OpenBranches open = barrier_tails_find(cx, function);
    Nodes ends = {0};
    Map seen = {0};
    FOR_EACH (branch, &open) {
        const OpenBranch *before = map_get(inherited, branch->statement);
        if ((!before || before->branches < branch->branches) &&
            map_add(cx, &seen, branch->path_end))
            VECTOR_PUSH(cx, &ends, branch->path_end);
    }
    return ends;
}

static Node *add_barrier(Context *cx, Node *end) {
    Node *barrier = quote_statement(cx, "barrier(CLK_LOCAL_MEM_FENCE);");
    if (end->kind == NODE_BLOCK)
        return edit_insert_child(cx, end, end->count, barrier);
    if (end->kind == NODE_RETURN || end->kind == NODE_BREAK || end->kind == NODE_CONTINUE)
        return edit_insert_before(cx, end, barrier);
    return edit_insert_after(cx, end, barrier);
}

static bool are_reached_by_all(Context *cx, const Node *function, const Nodes *barriers) {
    const Uniformity *uniformity = uniformity_analyze(cx, function);
    FOR_EACH (barrier, barriers)
        if (uniformity_of_control(uniformity, *barrier))
            return false;
    return true;
}

const char *barrier_shape_close(Context *cx, Node *function, const OpenBranches *inherited) {
    Map before = {0};
    FOR_EACH (branch, inherited)
        map_put(cx, &before, branch->statement, branch);
    const Nodes ends = find_path_ends(cx, function, &before);
    if (ends.count == 0)
        return NULL;
    // From the outside in, since an arm that is given braces is copied.
    Nodes barriers = {0};
    for (size_t i = ends.count; i-- > 0;)
        if (node_is_live(ends.items[i]))
            VECTOR_PUSH(cx, &barriers, add_barrier(cx, ends.items[i]));
    sema_function(cx, function);
    if (are_reached_by_all(cx, function, &barriers) &&
        find_path_ends(cx, function, &before).count == 0)
        return NULL;
    return "a test that differs between work-items would follow a barrier that some groups or "
           "work-items skip, which PoCL miscompiles";
}

// The statement that runs last in an arm, if that is a barrier.
static Node *find_final_barrier(Node *arm) {
    while (node_is(arm, NODE_BLOCK) && arm->count > 0)
        arm = arm->children[arm->count - 1];
    if (!node_is(arm, NODE_EXPRESSION) || !(effects_of(arm) & EFFECT_BARRIER))
        return NULL;
    return arm;
}

static bool is_placed_by_pass(const Node *barrier) {
    for (const Node *node = barrier; node->kind != NODE_FUNCTION; node = node->parent)
        if (node->flags & NODE_FRESH)
            return true;
    return false;
}

// PoCL makes the kernel's exit of a barrier that ends such a choice.
static bool ends_with_all_barriers(const Node *body, const Node *choice) {
    if (body->children[body->count - 1] != choice)
        return false;
    FOR_EACH_CHILD (statement, body)
        if (statement != choice && (effects_of(statement) & EFFECT_BARRIER))
            return false;
    return true;
}

static bool has_loop(const Node *arm) {
    FOR_EACH_NODE (node, arm)
        if (node_is_loop(node))
            return true;
    return false;
}

// Whether work-items part into two versions of a loop, on each trip of a loop with a barrier.
static bool is_divergent_versioning(const Uniformity *uniformity, const Node *choice) {
    if (!node_is(choice->children[IF_ELSE], NODE_BLOCK) || !is_placed_by_pass(choice) ||
        !has_loop(choice->children[IF_THEN]) || !has_loop(choice->children[IF_ELSE]) ||
        !uniformity_of_control(uniformity, choice->children[IF_THEN]))
        return false;
    for (const Node *node = choice; node->kind != NODE_FUNCTION; node = node->parent)
        if (node_is_loop(node) && (effects_of(node) & EFFECT_BARRIER))
            return true;
    return false;
}

static Node *make_spacer(PassRun *run, const char *comment) {
    Context *cx = run->cx;
    Node *name = build_name(cx, pass_fresh_name(run, "spacer"), NULL);
    return edit_comment(cx, quote_statement(cx, "volatile int $1 = 0;", name), comment);
}

void barrier_shape_separate(PassRun *run) {
    Context *cx = run->cx;
    const Node *body = run->function->children[FUNCTION_BODY];
    if (!(effects_of(body) & EFFECT_BARRIER))
        return;
    pass_refresh(run);
    const Uniformity *uniformity = uniformity_analyze(cx, run->function);
    Nodes barriers = {0}, versions = {0};
    FOR_EACH_NODE (node, body) {
        if (node->kind != NODE_IF || ends_with_all_barriers(body, node))
            continue;
        if (is_divergent_versioning(uniformity, node))
            VECTOR_PUSH(cx, &versions, node->children[IF_ELSE]);
        for (uint32_t arm = IF_THEN; arm <= IF_ELSE; arm++) {
            Node *barrier = find_final_barrier(node->children[arm]);
            if (barrier && is_placed_by_pass(barrier))
                VECTOR_PUSH(cx, &barriers, barrier);
        }
    }
    FOR_EACH (arm, &versions)
        edit_insert_child(cx, *arm, 0, make_spacer(run, "PoCL may crash if the arms start alike."));
    FOR_EACH (barrier, &barriers)
        edit_insert_after(cx, *barrier,
                          make_spacer(run, "PoCL may crash if a barrier ends the branch."));
    pass_refresh(run);
}
