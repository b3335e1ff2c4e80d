// Full unrolling. The counter, and each other variable of the head whose values are known, gives
// way to those values; what else the head does stays, as statements around the copies.
#include "passes/transform/unroll/unroll.h"

// Whether the variable's reads in the loop, its first clause aside, see only what that clause set.
static bool restarts(const Node *loop, const Symbol *variable) {
    const Node *init = loop_init(loop);
    if (!init || init->kind != NODE_EXPRESSION)
        return false;
    const Node *first = node_strip(init->children[OPERAND]);
    while (node_is_binary(first, OP_COMMA)) {
        if (effects_mentions(first->children[LEFT], variable))
            first = node_strip(first->children[LEFT]);
        else
            first = node_strip(first->children[RIGHT]);
    }
    return first->kind == NODE_ASSIGN && first->op == OP_NONE &&
           expression_symbol(first->children[LEFT]) == variable &&
           !effects_mentions(first->children[RIGHT], variable);
}

static bool is_in_restarting_loop(const Node *node, const Symbol *variable) {
    for (const Node *loop = node_enclosing(node, NODE_FOR); loop;
         loop = node_enclosing(loop, NODE_FOR))
        if (restarts(loop, variable))
            return true;
    return false;
}

// Reads that may see a value left by some other loop.
static bool is_loose_read(const Node *name, const Symbol *variable) {
    return effects_use(name) != USE_WRITE && !is_in_restarting_loop(name, variable);
}

// Whether a jump may lead into some loop, past its first clause.
static bool has_entered_loop(const Node *function) {
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_LABEL ||
            (statement_is_case(node) &&
             node_contains(node_enclosing(node, NODE_SWITCH), node_enclosing_loop(node))))
            return true;
    return false;
}

static size_t count_loose_reads(Context *cx, Map *cache, const Symbol *variable) {
    size_t *count = map_get(cache, variable);
    if (count)
        return *count;
    count = NEW(cx, size_t);
    FOR_EACH (use, &variable->uses)
        *count += is_loose_read(*use, variable);
    const Node *function = node_enclosing(variable->declaration, NODE_FUNCTION);
    if (!map_has(cache, function))
        map_put(cx, cache, function, has_entered_loop(function) ? (void *)function : NULL);
    *count += map_get(cache, function) != NULL;
    map_put(cx, cache, variable, count);
    return *count;
}

static bool is_read_later(Context *cx, const Node *loop, const Symbol *variable, Map *cache) {
    if (node_contains(loop, variable->declaration))
        return false;
    if (is_in_restarting_loop(loop, variable))
        return true;
    // The first clause is not inside: it may read what the loop left when it last ran.
    size_t inside = 0;
    FOR_EACH_CHILD (part, loop)
        FOR_EACH_NODE (node, part == loop_init(loop) ? NULL : part)
            inside += node->kind == NODE_NAME && node->symbol == variable &&
                      is_loose_read(node, variable);
    return count_loose_reads(cx, cache, variable) > inside;
}

FullPlan full_plan(Context *cx, const CountedLoop *counted, const Trips *trips, Map *loose_reads) {
    FullPlan plan = {.counted = *counted};
    VECTOR_PUSH(cx, &plan.variables, (Tabulated){counted->counter, *trips, false});
    Inductions companions = loop_companions(cx, counted);
    FOR_EACH (companion, &companions) {
        Tabulated variable = {.induction = *companion};
        if (loop_simulate_companion(cx, companion, trips->values.count, &variable.trips))
            VECTOR_PUSH(cx, &plan.variables, variable);
    }
    FOR_EACH (variable, &plan.variables)
        variable->is_read_later =
            is_read_later(cx, counted->loop, variable->induction.variable, loose_reads);
    return plan;
}

// The value on a trip; past the last, the final one.
static Node *value_on_trip(Context *cx, const Tabulated *variable, size_t trip) {
    const Trips *trips = &variable->trips;
    return build_value(cx, trip < trips->values.count ? trips->values.items[trip] : trips->final);
}

static void append_assignments(Context *cx, const FullPlan *plan, size_t trip, Nodes *statements) {
    FOR_EACH (variable, &plan->variables) {
        if (!variable->is_read_later)
            continue;
        Node *target = build_reference(cx, variable->induction.variable);
        Node *assignment =
            quote_statement(cx, "$1 = $2;", target, value_on_trip(cx, variable, trip));
        VECTOR_PUSH(cx, statements, assignment);
    }
}

// Whether this part of the first clause does nothing but start a tabulated variable.
static bool is_needless(const FullPlan *plan, const Node *part) {
    FOR_EACH (variable, &plan->variables)
        if (variable->induction.setup == part)
            return true;
    return false;
}

static bool mentions_tabulated(const FullPlan *plan, const Node *root) {
    FOR_EACH (variable, &plan->variables)
        if (effects_mentions(root, variable->induction.variable))
            return true;
    return false;
}

// Appends what must remain of the first clause of a `for`.
static void append_init(Context *cx, const FullPlan *plan, Node *init, Nodes *statements) {
    if (init->kind == NODE_EMPTY)
        return;
    bool is_declaration = init->kind == NODE_DECLARATION;
    Nodes parts = is_declaration ? (Nodes){init->children + 1, init->count - 1, 0}
                                 : expression_comma_operands(cx, init->children[OPERAND]);
    Nodes kept = {0};
    bool keeps_all = false;
    FOR_EACH (part, &parts) {
        if (is_needless(plan, *part))
            continue;
        VECTOR_PUSH(cx, &kept, *part);
        keeps_all |= mentions_tabulated(plan, *part);
    }
    if (keeps_all) {
        VECTOR_PUSH(cx, statements, init);
    } else if (!is_declaration) {
        FOR_EACH (part, &kept)
            VECTOR_PUSH(cx, statements, quote_statement(cx, "$1;", *part));
    } else if (kept.count) {
        Node *declaration = node_clone(cx, init);
        for (uint32_t i = init->count - 1; i >= 1; i--)
            if (is_needless(plan, init->children[i]))
                edit_remove(cx, declaration->children[i]);
        VECTOR_PUSH(cx, statements, declaration);
    }
}

// Appends the step of a `for`, less the updates that the table stands for.
static void append_step(Context *cx, const FullPlan *plan, size_t trip, Substitutions *values,
                        Nodes *statements) {
    Nodes steps = expression_comma_operands(cx, plan->counted.loop->children[FOR_STEP]);
    FOR_EACH (step, &steps) {
        size_t i = 0;
        while (i < plan->variables.count && plan->variables.items[i].induction.update != *step)
            i++;
        if (i < plan->variables.count)
            values->items[i].value = value_on_trip(cx, &plan->variables.items[i], trip + 1);
        else
            VECTOR_PUSH(cx, statements,
                        quote_statement(cx, "$1;", substitute_all(cx, *step, values)));
    }
}

static Nodes build_trips(Context *cx, const FullPlan *plan, const Node *body) {
    Nodes statements = {0};
    size_t count = plan->variables.items[0].trips.values.count;
    for (size_t trip = 0; trip < count; trip++) {
        Substitutions values = {0};
        FOR_EACH (variable, &plan->variables)
            VECTOR_PUSH(
                cx, &values,
                (Substitution){variable->induction.variable, value_on_trip(cx, variable, trip)});
        if (plan->counted.effects & (EFFECT_BREAKS | EFFECT_GOTO))
            append_assignments(cx, plan, trip, &statements);
        compose_append(cx, &statements, substitute_all(cx, body, &values));
        if (plan->counted.loop->kind == NODE_FOR)
            append_step(cx, plan, trip, &values, &statements);
    }
    append_assignments(cx, plan, count, &statements);
    return statements;
}

void full_unroll(PassRun *run, const FullPlan *plan) {
    Context *cx = run->cx;
    Node *loop = plan->counted.loop;
    Nodes statements = {0};
    if (loop->kind == NODE_FOR)
        append_init(cx, plan, loop->children[FOR_INIT], &statements);
    bool declares = statements.count && statements.items[0]->kind == NODE_DECLARATION;

    Name *exit = NULL;
    Nodes trips = build_trips(cx, plan, copies_prepare(run, &plan->counted, &exit));
    if (plan->counted.effects & EFFECT_BREAKS && !exit && trips.count)
        VECTOR_PUSH(cx, &statements,
                    quote_statement(cx, "do $1 while (0);", build_block(cx, &trips)));
    else
        FOR_EACH (statement, &trips)
            VECTOR_PUSH(cx, &statements, *statement);
    if (exit) {
        Node *label = quote_statement(cx, "label:;");
        edit_rename(cx, label, exit);
        VECTOR_PUSH(cx, &statements, label);
    }

    Node *block = build_block(cx, &statements);
    if (declares)
        edit_replace(cx, loop, block);
    else
        edit_splice(cx, loop, block);
}
