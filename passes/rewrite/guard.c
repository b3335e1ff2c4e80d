// Guards are built from the loop's own head, so they compute in the types that it does.
#include "passes/rewrite/guard.h"

#include "frontend/tree/build.h"
#include "frontend/tree/operator.h"

void guard_add(Context *cx, Guard *guard, Node *test) {
    if (node_is_binary(test, OP_AND)) {
        guard_add(cx, guard, test->children[LEFT]);
        guard_add(cx, guard, test->children[RIGHT]);
        return;
    }
    Value value;
    if (loop_evaluate(test, &value) && value_is_true(value))
        return;
    FOR_EACH (known, guard)
        if (node_equal(*known, test))
            return;
    VECTOR_PUSH(cx, guard, test);
}

Node *guard_build(Context *cx, const Guard *guard) {
    Node *all = NULL;
    FOR_EACH (test, guard)
        all = all ? build_binary(cx, OP_AND, all, *test) : *test;
    return all;
}

// Whether the first clause of the loop, if it has one, leaves the expression's value alone.
static bool precedes_loop(const Node *expression, const Node *loop) {
    return loop->kind == NODE_FOR ? effects_is_invariant(expression, loop->children[FOR_INIT])
                                  : effects_is_pure(expression);
}

Node *guard_first_value(Context *cx, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    Node *current = build_reference(cx, counter->variable);
    if (precedes_loop(current, counted->loop))
        return current;
    if (!counter->start || !precedes_loop(counter->start, counted->loop))
        return NULL;
    const Type *type = type_unqualified(cx, counter->variable->type);
    Value start;
    if (node_is(counter->start, NODE_NUMBER) && constant_evaluate(counter->start, NULL, &start) &&
        value_convert(start, type, &start))
        return build_value(cx, start);
    return build_conversion(cx, type, node_clone(cx, counter->start));
}

Node *guard_entry_test(Context *cx, const Node *loop) {
    const Node *condition = loop_condition(loop);
    if (!condition || loop->kind == NODE_DO)
        return build_int(cx, 1);
    if (precedes_loop(condition, loop))
        return node_clone(cx, condition);
    CountedLoop counted;
    if (loop_analyze(cx, loop, &counted) || !counted.bound || !precedes_loop(counted.bound, loop))
        return NULL;
    Node *first = guard_first_value(cx, &counted);
    if (!first)
        return NULL;
    return first->kind == NODE_NUMBER
               ? build_binary(cx, operator_mirror(counted.comparison), counted.bound, first)
               : build_binary(cx, counted.comparison, first, counted.bound);
}
