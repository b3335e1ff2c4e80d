// Walks the statements in order, with a clock that ticks at each barrier. A divergent branch notes
// the latest barrier on its path; at a join it is open if that barrier came after the paths split,
// and no other has followed.
#include "passes/analysis/pocl/barrier_tails.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/builtin_code.h"
#include "passes/analysis/pocl/evident.h"
#include "passes/analysis/pocl/hidden_join.h"
#include "passes/analysis/pocl/threading.h"
#include "passes/analysis/uniformity.h"

typedef unsigned Time;

typedef struct Branch {
    Node *statement;
    size_t branches;
    Time barrier;
    bool is_closed;
    const Node *jump; // that took its path elsewhere, or NULL
} Branch;

// A path from the start of an arm or of the function.
typedef struct Path {
    size_t first, last;            // its part of Walk.branches; `last` is set when it ends
    Time barrier, written_barrier; // the latest; and of those that PoCL did not add
    bool ends_in_barrier, has_jumped;
    Node *end;
} Path;

// The paths that meet at one place.
typedef struct Join {
    VECTOR(Path) paths;
    bool has_split;
    Time split;
} Join;

// What a function holds, for one set of uniform arguments.
typedef struct Summary {
    uint64_t arguments;
    bool waits;   // at a barrier that is written
    bool stops;   // at any barrier, be it one that PoCL adds
    bool is_open; // it has an open branch
} Summary;

typedef VECTOR(Summary) Summaries;

typedef struct Walk {
    Context *cx;
    Map *summaries; // by FUNCTION
    const Uniformity *uniformity;
    const Evidence *evidence;
    VECTOR(Branch) branches;
    Time now;
    Join *returns, *breaks, *continues;
    OpenBranches open;
    bool is_lost; // there is a join that the walk does not follow
} Walk;

static void walk_statement(Walk *walk, Path *path, Node *statement);
static void walk_function(Walk *walk, const Node *function);

static bool is_at_hand(const Node *value) {
    value = value ? node_strip(value) : NULL;
    return !value || value->kind == NODE_NAME || loop_evaluate(value, &(Value){0});
}

// LLVM makes a select of a choice only if its arms are harmless and cost next to nothing.
static bool is_select(const Node *choice) {
    const Node *right = node_strip(choice->children[choice->count - 1]);
    const bool is_comparison = expression_is_logical(choice) && expression_is_comparison(right);
    const Node *first = is_comparison ? right->children[LEFT] : choice->children[IF_THEN];
    return is_at_hand(first) && is_at_hand(is_comparison ? right->children[RIGHT] : right) &&
           effects_is_harmless(choice);
}

bool barrier_tails_is_branch(const Node *node) {
    if (node_is_choice(node) && node->kind != NODE_IF)
        return !is_select(node);
    return node->kind == NODE_IF || node->kind == NODE_SWITCH || loop_repeats(node);
}

static bool has_own_branch(const Node *node) {
    return barrier_tails_is_branch(node) || builtin_code_of(node) == CODE_BRANCHES;
}

size_t barrier_tails_count_branches(Context *cx, const Node *statement) {
    size_t count = 0;
    FOR_EACH_NODE (node, statement) {
        count += has_own_branch(node);
        const Nodes callees = call_candidates(cx, node);
        FOR_EACH (callee, &callees) {
            const Nodes functions = function_with_callees(cx, *callee);
            FOR_EACH (function, &functions)
                FOR_EACH_NODE (part, *function)
                    count += has_own_branch(part);
        }
    }
    return count;
}

static void add_branch(Walk *walk, Path *path, Node *statement, size_t branches) {
    VECTOR_PUSH(walk->cx, &walk->branches, (Branch){statement, branches, .barrier = path->barrier});
    path->ends_in_barrier = false;
}

static void pass_barrier(Walk *walk, Path *path) {
    for (size_t i = path->first; i < walk->branches.count; i++)
        walk->branches.items[i].is_closed |= !walk->branches.items[i].jump;
    path->barrier = path->written_barrier = ++walk->now;
    path->ends_in_barrier = true;
}

static Path start_path(const Walk *walk, const Path *outer) {
    return (Path){.first = walk->branches.count, .barrier = outer->barrier};
}

static void reach_join(Walk *walk, Join *join, Path path, Node *end) {
    path.last = walk->branches.count;
    path.end = end;
    if (!path.has_jumped)
        VECTOR_PUSH(walk->cx, &join->paths, path);
}

static void check_join(Walk *walk, const Join *join) {
    int final_barriers = 0;
    FOR_EACH (path, &join->paths)
        final_barriers += path->ends_in_barrier;
    FOR_EACH (path, &join->paths) {
        const bool is_sunk = path->ends_in_barrier && final_barriers > 1;
        for (size_t i = path->first; path->barrier > join->split && i < path->last; i++) {
            Branch *branch = &walk->branches.items[i];
            if (branch->barrier <= join->split || (branch->is_closed && !is_sunk) ||
                (branch->jump && branch->jump != path->end))
                continue;
            VECTOR_PUSH(walk->cx, &walk->open,
                        (OpenBranch){branch->statement, branch->branches, path->end});
            branch->is_closed = true;
        }
    }
}

// The paths to `join` split no later than the first statement of the body that can jump there,
// unless that is a `return` which all take.
static void walk_body(Walk *walk, Path *path, Node *body, Join *join, Effects jumps) {
    const Nodes statements = statement_list(walk->cx, body);
    FOR_EACH (statement, &statements) {
        if (!join->has_split && (effects_of(*statement) & jumps) &&
            (*statement)->kind != NODE_RETURN)
            *join = (Join){.has_split = true, .split = walk->now};
        walk_statement(walk, path, *statement);
    }
    reach_join(walk, join, *path, body);
    if (join->has_split)
        check_join(walk, join);
}

// For a statement that has branches, and barriers that are written or that PoCL adds.
static void open_threaded_branch(Walk *walk, Node *statement) {
    if (!barrier_choice_may_stop(walk->cx, statement))
        return;
    const Branch *last = walk->branches.count ? &VECTOR_LAST(&walk->branches) : NULL;
    const bool ends_body = last && !last->is_closed && !last->jump && node_is_loop(statement) &&
                           (effects_of(statement) & EFFECT_BARRIER) &&
                           node_contains(statement, last->statement);
    Node *branch = threading_find(walk->cx, walk->uniformity, statement, ends_body);
    if (branch)
        VECTOR_PUSH(walk->cx, &walk->open, (OpenBranch){branch, 1, statement});
}

static void walk_if(Walk *walk, Path *path, Node *statement) {
    Join join = {.split = walk->now};
    for (uint32_t i = IF_THEN; i <= IF_ELSE; i++) {
        Path arm = start_path(walk, path);
        Node *body = statement->children[i];
        if (body)
            walk_statement(walk, &arm, body);
        reach_join(walk, &join, arm, body);
    }
    if (join.paths.count > 1)
        check_join(walk, &join);
    path->ends_in_barrier = false;
    path->has_jumped |= join.paths.count == 0;
    FOR_EACH (arm, &join.paths) {
        path->ends_in_barrier |= arm->ends_in_barrier;
        if (arm->barrier > path->barrier)
            path->barrier = arm->barrier;
        if (arm->written_barrier > path->written_barrier)
            path->written_barrier = arm->written_barrier;
    }
    if (join.paths.count > 1 && path->barrier > join.split)
        open_threaded_branch(walk, statement);
}

// Whether the loop has a way out that passes other barriers than its end does.
static bool has_side_exit(const Node *loop, const Join *breaks) {
    FOR_EACH (path, &breaks->paths)
        if (path->written_barrier > breaks->split)
            return true;
    return effects_of(loop) & EFFECT_RETURNS;
}

static void open_since(Walk *walk, size_t first, Node *end) {
    for (size_t i = first; i < walk->branches.count; i++) {
        const Branch *branch = &walk->branches.items[i];
        if (!branch->jump)
            VECTOR_PUSH(walk->cx, &walk->open,
                        (OpenBranch){branch->statement, branch->branches, end});
    }
}

// PoCL adds barriers only to innermost loops. This one is none without LLVM's optimizer, and is no
// loop with it.
static bool is_unrolled_nest(Context *cx, const Node *loop) {
    return loop_hint(loop).kind == HINT_FULL && loop_has_constant_trips(cx, loop) &&
           !loop_is_innermost(loop);
}

// LLVM cannot count the trips of such a loop, so its body stays apart from what follows.
static bool has_unknown_stride(Context *cx, const Node *loop) {
    CountedLoop counted;
    return !loop_analyze(cx, loop, &counted) && counted.counter.op == OP_ADD &&
           (effects_of(counted.counter.step) & EFFECT_GROUP);
}

// LLVM may unroll the loop, so its test is not taken for a place where branches converge.
static void walk_loop(Walk *walk, Path *path, Node *loop) {
    Join *const outer_breaks = walk->breaks, *const outer_continues = walk->continues;
    Join breaks = {.split = walk->now}, continues = {0};
    const bool had_jumped = path->has_jumped;
    const size_t first = walk->branches.count;
    walk->breaks = &breaks;
    walk->continues = &continues;
    if (loop_repeats(loop) && !is_unrolled_nest(walk->cx, loop))
        path->barrier = ++walk->now;
    walk_body(walk, path, loop_body(loop), &continues, EFFECT_CONTINUES);
    walk_statement(walk, path, loop_step(loop));
    walk_statement(walk, path, loop_condition(loop));
    check_join(walk, &breaks);
    if (path->written_barrier <= breaks.split && walk->branches.count > first &&
        loop_repeats(loop) && has_side_exit(loop, &breaks))
        open_since(walk, first, loop_body(loop));
    if (path->barrier > breaks.split)
        open_threaded_branch(walk, loop);
    path->has_jumped = had_jumped;
    path->ends_in_barrier = path->ends_in_barrier && !has_unknown_stride(walk->cx, loop);
    walk->breaks = outer_breaks;
    walk->continues = outer_continues;
}

static void walk_jump(Walk *walk, Path *path, Node *jump, Join *join) {
    for (size_t i = path->first; i < walk->branches.count; i++)
        if (!walk->branches.items[i].jump)
            walk->branches.items[i].jump = jump;
    reach_join(walk, join, *path, jump);
    path->has_jumped = true;
}

// ---- What is not looked into ----

static bool may_wait(Context *cx, const Node *function) {
    if (!(effects_of(function) & EFFECT_UNKNOWN))
        return effects_of(function) & EFFECT_BARRIER;
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions)
        if (effects_of(*each) & EFFECT_BARRIER)
            return true;
    return false;
}

static Summary summarize(const Walk *caller, const Node *function, uint64_t arguments) {
    Context *cx = caller->cx;
    if (!map_has(caller->summaries, function))
        map_put(cx, caller->summaries, function, NEW(cx, Summaries));
    Summaries *known = map_get(caller->summaries, function);
    FOR_EACH (summary, known)
        if (summary->arguments == arguments)
            return *summary;
    const size_t place = known->count;
    VECTOR_PUSH(cx, known, (Summary){.arguments = arguments}); // for a call to itself
    Walk walk = {cx, caller->summaries,
                 .uniformity = uniformity_analyze_call(cx, function, arguments)};
    walk_function(&walk, function);
    known->items[place] =
        (Summary){arguments, may_wait(cx, function), walk.now > 0, walk.open.count > 0};
    return known->items[place];
}

// Only where the whole group passes does PoCL add barriers, or join paths that have them.
static Summary summarize_node(const Walk *walk, const Node *node) {
    Summary whole = {.waits = effects_of_node(node) & EFFECT_BARRIER};
    if ((node->kind != NODE_CALL && !loop_repeats(node)) || evident_control(walk->evidence, node))
        return whole;
    whole.stops = whole.waits || (uniformity_of_control(walk->uniformity, node)
                                      ? barrier_choice_is_stop(walk->cx, node)
                                      : loop_repeats(node));
    const Nodes callees = call_candidates(walk->cx, node);
    FOR_EACH (callee, &callees) {
        const Summary part =
            summarize(walk, *callee, uniformity_of_arguments(walk->uniformity, node));
        whole.waits |= part.waits;
        whole.stops |= part.stops;
        whole.is_open |= part.is_open;
    }
    return whole;
}

static bool is_uniform_exit(const Walk *walk, const Node *node, const Node *whole) {
    const bool leaves =
        node->kind == NODE_RETURN ||
        (node->kind == NODE_CONTINUE && !node_contains(whole, node_enclosing_loop(node)));
    return leaves && !uniformity_of_control(walk->uniformity, node);
}

// If it has barriers and branches, the branches may be last. The walk is lost if a join lies within
// it: in a helper, or where a `switch` or an expression leads past a barrier.
static void walk_whole(Walk *walk, Path *path, Node *whole) {
    const size_t branches = barrier_tails_count_branches(walk->cx, whole);
    bool waits = false, stops = false;
    FOR_EACH_NODE (part, whole) {
        const Summary summary = summarize_node(walk, part);
        waits |= summary.waits;
        stops |= summary.stops;
        walk->is_lost |=
            summary.is_open ||
            (summary.stops && hidden_join_may_follow(walk->cx, walk->uniformity, part, whole)) ||
            (branches > 1 && is_uniform_exit(walk, part, whole));
    }
    if (waits)
        pass_barrier(walk, path);
    else if (stops)
        path->barrier = ++walk->now;
    if (branches > 0 && (waits || uniformity_of(walk->uniformity, whole) ||
                         uniformity_of_control(walk->uniformity, whole)))
        add_branch(walk, path, whole, branches);
    if (!stops || branches == 0)
        return;
    if (node_is_statement(whole))
        open_threaded_branch(walk, whole);
    else
        walk->is_lost |= whole->parent->kind != NODE_RETURN;
}

// ---- Statements and functions ----

static bool is_looked_into(const Walk *walk, const Node *statement) {
    const Node *first = node_is_loop(statement) ? statement : statement->children[IF_THEN];
    return !uniformity_of_control(walk->uniformity, first) ||
           (effects_of(statement) & EFFECT_BARRIER);
}

// It takes expressions and NULL too.
static void walk_statement(Walk *walk, Path *path, Node *statement) {
    if (!statement)
        return;
    if (statement->kind == NODE_BLOCK) {
        FOR_EACH_CHILD (child, statement)
            walk_statement(walk, path, child);
    } else if (statement->kind == NODE_RETURN) {
        walk_statement(walk, path, statement->children[OPERAND]);
        walk_jump(walk, path, statement, walk->returns);
    } else if (statement->kind == NODE_BREAK) {
        walk_jump(walk, path, statement, walk->breaks);
    } else if (statement->kind == NODE_CONTINUE) {
        walk_jump(walk, path, statement, walk->continues);
    } else if (statement->kind == NODE_IF && is_looked_into(walk, statement)) {
        walk_statement(walk, path, statement->children[IF_CONDITION]);
        walk_if(walk, path, statement);
    } else if (node_is_loop(statement) && is_looked_into(walk, statement)) {
        walk_statement(walk, path, loop_init(statement));
        walk_loop(walk, path, statement);
    } else {
        walk_whole(walk, path, statement);
    }
}

static bool has_goto_past_barrier(Context *cx, const Node *body) {
    Map latest = {0}; // by label: the last barrier before it, or before the first goto to it
    const Node *barrier = body;
    FOR_EACH_NODE (node, body) {
        if (effects_of_node(node) & EFFECT_BARRIER)
            barrier = node;
        if (node->kind != NODE_GOTO && node->kind != NODE_LABEL)
            continue;
        const Node *earlier = map_get(&latest, node->name);
        if (earlier && earlier != barrier)
            return true;
        map_put(cx, &latest, node->name, (Node *)barrier);
    }
    return false;
}

static void walk_function(Walk *walk, const Node *function) {
    Node *body = function->children[FUNCTION_BODY];
    Join returns = {0};
    Path path = {0};
    walk->evidence = evident_prepare(walk->cx, function, walk->uniformity);
    walk->returns = &returns;
    walk_body(walk, &path, body, &returns, EFFECT_RETURNS);
    walk->returns = NULL;
    if (walk->is_lost || has_goto_past_barrier(walk->cx, body)) {
        walk->open.count = 0;
        VECTOR_PUSH(walk->cx, &walk->open,
                    (OpenBranch){body, barrier_tails_count_branches(walk->cx, body), NULL});
    }
}

OpenBranches barrier_tails_find(Context *cx, const Node *function) {
    if (!may_wait(cx, function))
        return (OpenBranches){0};
    Map summaries = {0};
    Walk walk = {cx, &summaries, .uniformity = uniformity_analyze(cx, function)};
    walk_function(&walk, function);
    return walk.open;
}
