// Exchanges two perfectly nested loops, so that the inner one walks consecutive addresses.
#include "passes/analysis/dependence.h"
#include "passes/analysis/loop.h"
#include "passes/rewrite/guard.h"
#include "passes/rewrite/version.h"
#include "passes/transform/swap/swap.h"

// Each exchange has the function typed and searched again.
enum { MAX_EXCHANGES = 32 };

typedef struct Nest {
    PassRun *run;
    Context *cx;
    CountedLoop outer, inner;
    Guard guard;    // must hold for the exchanged loops to run
    bool has_tests; // so the original loops remain for where it does not
} Nest;

// ---- Find ----

static Node *only_inner_loop(const Node *loop) {
    Node *inner = loop->kind == NODE_FOR ? statement_unbraced(loop_body(loop)) : NULL;
    return node_is(inner, NODE_FOR) ? inner : NULL;
}

static bool find_nest(Nest *nest, const Node *loop) {
    const Node *inner = only_inner_loop(loop);
    return inner && !loop_analyze(nest->cx, loop, &nest->outer) &&
           !loop_analyze(nest->cx, inner, &nest->inner);
}

static bool pays(const Nest *nest) {
    const Node *body = nest->inner.body;
    return swap_cost(nest->run, body, atom_variable(nest->outer.counter.variable)) <
           swap_cost(nest->run, body, atom_variable(nest->inner.counter.variable));
}

// ---- Check ----

static bool decline_unless(const Nest *nest, const char *flag, const char *reason) {
    return pass_needs_flag(nest->run, nest->outer.loop, flag,
                           "this loop cannot change places with the one in it: %s", reason);
}

static bool decline(const Nest *nest, const char *reason) {
    return decline_unless(nest, NULL, reason);
}

// Whether the loop's first clause does nothing but give the counter a value that does not read it.
static bool only_starts_counter(const Node *loop, const Symbol *counter) {
    const Node *variable = statement_variable(loop_init(loop));
    const Node *assignment = statement_assignment(loop_init(loop));
    if (variable)
        return variable->symbol == counter && variable->children[VARIABLE_INITIALIZER];
    return assignment && expression_symbol(assignment->children[LEFT]) == counter &&
           !effects_mentions(assignment->children[RIGHT], counter);
}

// Its last value changes if a loop has no trips. Other loops may use it if they start it anew.
static bool is_read_elsewhere(const Nest *nest, const Symbol *counter) {
    FOR_EACH (use, &counter->uses) {
        const Node *loop = node_enclosing(*use, NODE_FOR);
        while (loop && !only_starts_counter(loop, counter))
            loop = node_enclosing(loop, NODE_FOR);
        const bool is_other_loop =
            loop && !node_contains(loop, nest->outer.loop) && !(effects_of(loop) & EFFECTS_ENTRY);
        if (!node_contains(nest->outer.loop, *use) && !is_other_loop)
            return true;
    }
    return false;
}

static bool is_hidden_by_inner_counter(const Nest *nest) {
    const Node *loop = nest->outer.loop;
    return !effects_names_reach(nest->cx, loop_init(loop), nest->inner.body) ||
           !effects_names_reach(nest->cx, loop_condition(loop), nest->inner.body) ||
           !effects_names_reach(nest->cx, loop_step(loop), nest->inner.body);
}

static bool check_head(const Nest *nest, const CountedLoop *counted) {
    Context *cx = nest->cx;
    const Symbol *counter = counted->counter.variable;
    const char *name = counter->name->text;
    const char *obstacle = loop_check_linear(cx, counted);
    if (obstacle)
        return decline(nest, obstacle);
    if (!only_starts_counter(counted->loop, counter) ||
        node_strip(loop_step(counted->loop)) != counted->counter.update)
        return decline(
            nest, string_format(cx,
                                "the for(...) clauses of the loop over '%s' must start and advance "
                                "that counter, and do nothing else",
                                name));
    if (loop_hint(counted->loop).kind != HINT_NONE)
        return decline(nest, string_format(cx, "the loop over '%s' has a hint", name));
    if (!effects_is_invariant(counted->counter.start, nest->outer.loop) ||
        !effects_is_invariant(counted->bound, nest->outer.loop))
        return decline(nest,
                       string_format(cx, "the range of '%s' may change while the loops run", name));
    if (counted == &nest->outer && is_hidden_by_inner_counter(nest))
        return decline(nest, string_format(cx, "its head uses another '%s' than the inner loop's",
                                           nest->inner.counter.variable->name->text));
    if (is_read_elsewhere(nest, counter))
        return decline(nest, string_format(cx, "'%s' is used outside the loops", name));
    return true;
}

static bool check_body(const Nest *nest) {
    const Node *body = nest->inner.body;
    const Effects ordered =
        effects_of(body) & (EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE | EFFECTS_ENTRY | EFFECT_BREAKS |
                            EFFECT_RETURNS | EFFECT_GOTO);
    if (ordered)
        return decline(nest,
                       string_format(nest->cx, "the body holds %s", effects_describe(ordered)));
    FOR_EACH_NODE (node, body) {
        const Symbol *variable =
            expression_is_assignment(node) ? effects_variable(node->children[0]) : NULL;
        if (variable && variable->type->kind != TYPE_ARRAY &&
            !node_contains(body, variable->declaration))
            return decline(nest,
                           string_format(nest->cx, "'%s' would take its values in another order",
                                         variable->name->text));
    }
    return true;
}

static void exchange_heads(Context *cx, Node *outer) {
    Node *inner = only_inner_loop(outer);
    for (uint32_t clause = FOR_INIT; clause <= FOR_STEP; clause++) {
        Node *was_outer = outer->children[clause];
        edit_set_child(cx, outer, clause, inner->children[clause]);
        edit_set_child(cx, inner, clause, was_outer);
    }
}

// Whether the outer loop, as it stands, carries no dependence. Sets `test` to what that rests on.
static Dependence ask_outer_loop(const Nest *nest, Node **test) {
    Dependences *dependences =
        dependences_create(nest->cx, nest->run->settings, nest->outer.loop, TEST_ITEM);
    const Dependence answer = dependence_carried(dependences, nest->outer.loop);
    *test = answer.verdict == DEPENDENCE_TESTED ? dependences_test(dependences) : NULL;
    return answer;
}

// If all trips that meet agree in one of the two counters, they run in the order of the other,
// whichever loop is outside.
static bool check_dependences(Nest *nest) {
    Node *test = NULL;
    const Dependence answer = ask_outer_loop(nest, &test);
    bool is_legal = answer.verdict != DEPENDENCE_PERHAPS;
    if (!is_legal) {
        const EditMark mark = edit_mark(nest->cx);
        exchange_heads(nest->cx, nest->outer.loop);
        pass_refresh(nest->run);
        is_legal = ask_outer_loop(nest, &test).verdict != DEPENDENCE_PERHAPS;
        edit_undo(nest->cx, mark);
        pass_refresh(nest->run);
    }
    if (!is_legal)
        return decline_unless(nest, answer.remedy, answer.reason);
    // The inner loop's head must not run where the outer loop has no trips.
    Node *entry = guard_entry_test(nest->cx, nest->outer.loop);
    if (!entry)
        return decline(nest, "whether it makes a trip cannot be tested ahead of it");
    guard_add(nest->cx, &nest->guard, entry);
    nest->has_tests = test != NULL;
    if (test)
        guard_add(nest->cx, &nest->guard, test);
    const char *obstacle =
        test ? version_obstacle(nest->run, (Stretch){nest->outer.loop, nest->outer.loop}, test)
             : NULL;
    return !obstacle || decline(nest, obstacle);
}

// ---- Rewrite ----

static void rewrite(const Nest *nest) {
    PassRun *run = nest->run;
    Context *cx = nest->cx;
    Node *loop = nest->outer.loop, *test = guard_build(cx, &nest->guard);
    pass_applied(run, loop,
                 "the loops over '%s' and '%s' are exchanged, so that the inner one walks "
                 "consecutive addresses",
                 nest->outer.counter.variable->name->text,
                 nest->inner.counter.variable->name->text);
    if (nest->has_tests) {
        Nodes tracked = {0};
        VECTOR_PUSH(cx, &tracked, loop);
        version_split(run, (Stretch){loop, loop}, test, &tracked);
        loop = tracked.items[0];
    } else if (test) {
        loop = edit_replace(cx, loop, quote_statement(cx, "if ($1) $2", test, loop))
                   ->children[IF_THEN];
    }
    exchange_heads(cx, loop);
    pass_refresh(run);
}

// Inner nests first. `seen` holds the first tokens of those that were declined, which their copies
// share.
static bool exchange_next(PassRun *run, Map *seen) {
    Context *cx = run->cx;
    const Nodes loops = node_collect_backward(cx, run->function, NODE_FOR);
    FOR_EACH (loop, &loops) {
        Nest nest = {run, .cx = cx};
        const Token *first = &cx->tokens->tokens.items[(*loop)->span.first];
        if (map_has(seen, first) || !find_nest(&nest, *loop) || !(run->step->line || pays(&nest)))
            continue;
        if (pass_selects(run, *loop) && check_head(&nest, &nest.outer) &&
            check_head(&nest, &nest.inner) && check_body(&nest) && check_dependences(&nest)) {
            rewrite(&nest);
            return true;
        }
        if (!node_is_in_fallback(*loop))
            map_add(cx, seen, first);
    }
    return false;
}

void swap_loops(PassRun *run) {
    Map seen = {0};
    const int most = run->step->line ? 1 : MAX_EXCHANGES;
    for (int count = 0; count < most && exchange_next(run, &seen);)
        count++;
}
