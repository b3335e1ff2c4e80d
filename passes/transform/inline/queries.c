// Brings a kernel's work-item queries into its own body, and replaces them.
#include "passes/transform/inline/queries.h"

#include "passes/analysis/effects.h"
#include "passes/transform/inline/inline.h"

static Node *find_asking_call(const Node *function) {
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_CALL && call_definition(node) &&
            (effects_of_node(node) & EFFECTS_QUERY))
            return node;
    return NULL;
}

bool queries_expose(PassRun *run) {
    for (Node *call = find_asking_call(run->function); call;
         call = find_asking_call(run->function)) {
        const char *obstacle = NULL;
        if (!inline_call(run, call, &obstacle))
            return pass_declined(run, call, "'%s' asks for ids or sizes, and cannot be inlined: %s",
                                 call_name(call), obstacle);
    }
    FOR_EACH_NODE (node, run->function) {
        const Query query = query_of(node);
        if (query.kind != QUERY_NONE && query.kind != QUERY_WORK_DIM && query.dimension < 0)
            return pass_declined(run, node, "'%s' is not asked about one constant dimension",
                                 query_name(query.kind));
    }
    return true;
}

Node *queries_position(Context *cx, int dimension) {
    return build_binary(cx, OP_SUBTRACT, query_build(cx, (Query){QUERY_GLOBAL_ID, dimension}),
                        query_build(cx, (Query){QUERY_GLOBAL_OFFSET, dimension}));
}

static void answer_id(Context *cx, Node *call, int dimension, const Node *position) {
    Node *user = node_user(call);
    Node *answer = node_clone(cx, position);
    if (node_equal(user, queries_position(cx, dimension)))
        edit_replace(cx, user, answer);
    else
        edit_replace(cx, call,
                     build_binary(cx, OP_ADD, answer,
                                  query_build(cx, (Query){QUERY_GLOBAL_OFFSET, dimension})));
}

void queries_answer(Context *cx, Node *root, const Answers *answers) {
    const Nodes calls = node_collect_backward(cx, root, NODE_CALL);
    FOR_EACH (call, &calls) {
        const Query query = query_of(*call);
        if (query.dimension < 0)
            continue;
        const Node *answer = answers->to[query.kind][query.dimension];
        if (query.kind == QUERY_GLOBAL_ID && answers->position[query.dimension])
            answer_id(cx, *call, query.dimension, answers->position[query.dimension]);
        else if (answer && !node_equal(answer, *call))
            edit_replace(cx, *call, node_clone(cx, answer));
    }
}
