// Each rewrite keeps the trips of a loop, and what each of them does:
//
//     int k = 0;                              int k;
//     while (k != n) {                        for (k = 0; k < n; k++) {
//         sum += a[k];                ->          sum += a[k];
//         k++;                                }
//     }
#include "passes/rewrite/canonical.h"

#include <stdlib.h>

#include "passes/analysis/loop.h"
#include "passes/rewrite/compose.h"

// ---- while ----

// Whether the counter may be given its first value just before the loop, and no earlier.
static bool setup_can_sink(Context *cx, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    const Node *setup = counter->setup, *block = counted->loop->parent;
    if (!setup || counter->variable->type->is_const ||
        effects_mentions(counter->start, counter->variable) ||
        !effects_same_at(cx, counter->start, counted->loop))
        return false;
    const Node *statement = node_child_holding(block, setup);
    if (setup->kind != NODE_VARIABLE && statement_assignment(statement) != setup)
        return false;
    for (uint32_t i = node_index(statement); i < node_index(counted->loop); i++) {
        if (effects_of(block->children[i]) & (EFFECT_BREAKS | EFFECT_CONTINUES))
            return false;
        FOR_EACH_NODE (node, block->children[i])
            if (node->kind == NODE_NAME && node->symbol == counter->variable &&
                !node_contains(setup, node))
                return false;
    }
    return true;
}

// Takes the setup from where it is, and returns it as the first clause of a `for`.
static Node *take_setup(Context *cx, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    if (!setup_can_sink(cx, counted))
        return quote_statement(cx, ";");
    Node *clause =
        quote_statement(cx, "$1 = $2;", build_reference(cx, counter->variable), counter->start);
    if (counter->setup->kind == NODE_VARIABLE)
        edit_set_child(cx, counter->setup, VARIABLE_INITIALIZER, NULL);
    else
        edit_remove(cx, node_statement(counter->setup));
    return clause;
}

static void turn_into_for(Context *cx, const CountedLoop *counted) {
    Node *loop = counted->loop, *update = counted->counter.update;
    if (loop->kind != NODE_WHILE || counted->place != UPDATE_ENDS_BODY ||
        !counted->counter.stride || !effects_names_reach(cx, update, loop))
        return;
    Node *clause = take_setup(cx, counted);
    edit_remove(cx, node_statement(update));
    Node *counting =
        quote_statement(cx, "for (; $1; $2) $3", loop_condition(loop), update, counted->body);
    edit_set_child(cx, counting, FOR_INIT, clause);
    edit_set_child(cx, counting, LOOP_HINTS, loop->children[LOOP_HINTS]);
    edit_replace(cx, loop, counting);
}

// ---- != ----

// A signed counter that started beyond its bound would overflow, unless the loop is left early.
static bool would_overflow(const CountedLoop *counted) {
    const Type *type = counted->counter.variable->type;
    const Node *step = counted->counter.step;
    return type_is_signed(type) && type_equal(counted->compared, type) &&
           (!step || step->type->kind == TYPE_INT) &&
           !(counted->effects & (EFFECT_BREAKS | EFFECT_RETURNS));
}

// Nothing that is compared as unsigned lies below zero.
static bool starts_before_bound(const CountedLoop *counted) {
    const Node *low = counted->counter.stride > 0 ? counted->counter.start : counted->bound;
    int64_t value;
    return low && !type_is_signed(counted->compared) && loop_evaluate_integer(low, &value) &&
           value == 0;
}

static void order_test(Context *cx, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    if (counted->comparison != OP_NOT_EQUAL || counted->loop->kind != NODE_FOR ||
        counted->place != UPDATE_IN_STEP || !counted->is_bound_invariant ||
        !type_is_integer(counted->compared) || llabs(counter->stride) != 1 ||
        type_bits(counter->variable->type) < 32 ||
        !(would_overflow(counted) || starts_before_bound(counted)))
        return;
    edit_replace(cx, loop_condition(counted->loop),
                 build_binary(cx, counter->stride > 0 ? OP_LESS : OP_GREATER,
                              build_reference(cx, counter->variable), counted->bound));
}

static void rewrite_loops(PassRun *run, NodeKind kind,
                          void (*rewrite)(Context *cx, const CountedLoop *counted)) {
    const Nodes loops = node_collect_backward(run->cx, run->function, kind);
    FOR_EACH (loop, &loops) {
        CountedLoop counted;
        const EditMark mark = edit_mark(run->cx);
        if (!loop_analyze(run->cx, *loop, &counted) && !node_enclosing(*loop, NODE_SWITCH))
            rewrite(run->cx, &counted);
        if (edit_changed_since(run->cx, mark))
            pass_refresh(run);
    }
}

void canonical_loop_heads(PassRun *run) {
    rewrite_loops(run, NODE_WHILE, turn_into_for);
    rewrite_loops(run, NODE_FOR, order_test);
}

// ---- Jumps ----

// The jump with which an `if` without `else` ends, or NULL.
static Node *final_jump(const Node *branch, NodeKind jump) {
    Node *last = branch->kind == NODE_IF && !branch->children[IF_ELSE]
                     ? statement_final(branch->children[IF_THEN])
                     : NULL;
    return node_is(last, jump) && !node_child_from(last, 0) ? last : NULL;
}

// Returns the block that now holds what followed the branch.
static Node *nest_rest(Context *cx, Node *branch, Node *jump) {
    Node *rest = compose_take_rest(cx, branch), *test = branch->children[IF_CONDITION];
    if (statement_unbraced(branch->children[IF_THEN]) == jump)
        return edit_replace(cx, branch,
                            quote_statement(cx, "if ($1) $2", compose_not(cx, test), rest))
            ->children[IF_THEN];
    edit_remove(cx, jump);
    return edit_set_child(cx, branch, IF_ELSE, rest);
}

void canonical_nest_jumps(Context *cx, Node *statement, NodeKind jump) {
    if (statement->kind != NODE_BLOCK)
        return;
    FOR_EACH_CHILD (branch, statement) {
        Node *last = final_jump(branch, jump);
        if (last) {
            canonical_nest_jumps(cx, nest_rest(cx, branch, last), jump);
            return;
        }
    }
}
