// Unrolling by a factor, for loops that stay loops.
#include "passes/rewrite/compose.h"
#include "passes/transform/unroll/unroll.h"

// Appends the step of a `for` as statements, less `skipped`.
static void append_step(Context *cx, const Node *loop, const Node *skipped, Nodes *statements) {
    Nodes steps = expression_comma_operands(cx, loop_step(loop));
    FOR_EACH (step, &steps)
        if (*step != skipped)
            VECTOR_PUSH(cx, statements, quote_statement(cx, "$1;", *step));
}

void partial_unroll_strips(PassRun *run, const Strip *strip) {
    Context *cx = run->cx;
    const CountedLoop *counted = &strip->counted;
    const Node *body = copies_prepare(run, counted, NULL);
    Nodes statements = {0};
    for (int64_t trip = 0; trip < strip->trips; trip++) {
        Node *copy = trip ? substitute_one(cx, body, counted->counter.variable,
                                           strip_counter(cx, strip, trip))
                          : node_clone(cx, body);
        compose_append(cx, &statements, copy);
        append_step(cx, counted->loop, counted->counter.update, &statements);
    }
    // A hint's factor is final, but a later step would take a constant count as leave to go on.
    Strip hinted = *strip;
    if (loop_hint(counted->loop).kind == HINT_FACTOR && loop_trip_count(counted) >= 0)
        hinted.hints = compose_loop_hint(cx, "unroll 1");
    strip_apply(cx, &hinted, counted->loop, build_block(cx, &statements));
}

void partial_unroll_tested(Context *cx, Node *loop, int64_t factor) {
    Nodes statements = {0};
    for (int64_t trip = 0; trip < factor; trip++) {
        if (trip) {
            append_step(cx, loop, NULL, &statements);
            Node *is_done = compose_not(cx, loop_condition(loop));
            VECTOR_PUSH(cx, &statements, quote_statement(cx, "if ($1) break;", is_done));
        }
        compose_append(cx, &statements, node_clone(cx, loop_body(loop)));
    }
    edit_replace(cx, loop_body(loop), build_block(cx, &statements));
    if (loop->children[LOOP_HINTS])
        edit_set_child(cx, loop, LOOP_HINTS, NULL);
}
