// Brings a kernel's work-item queries into its own body, and replaces them.
#include "passes/transform/inline/queries.h"

#include "passes/analysis/affine.h"
#include "passes/rewrite/declaration.h"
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
            return pass_declined(run, node, "the dimension given to '%s' is not a constant",
                                 query_name(query.kind));
    }
    return true;
}

Node *queries_position(Context *cx, int dimension) {
    return build_binary(cx, OP_SUBTRACT, query_build(cx, (Query){QUERY_GLOBAL_ID, dimension}),
                        query_build(cx, (Query){QUERY_GLOBAL_OFFSET, dimension}));
}

// Past 24 bits the result of mul24 is the device's choice, so the whole product will do for it.
static bool may_wrap(const Affine *affine) {
    FOR_EACH (proviso, &affine->provisos)
        if (proviso->modulus)
            return true;
    return false;
}

static int rebuilt_dimension(Context *cx, const Node *sum) {
    if (!type_is_integer(sum->type))
        return -1;
    const Affine affine = affine_of(cx, sum);
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        const Polynomial start =
            polynomial_multiply(cx, polynomial_atom(cx, atom_query(QUERY_GROUP_ID, d)),
                                polynomial_atom(cx, atom_query(QUERY_LOCAL_SIZE, d)));
        if (polynomial_equal(
                affine.value,
                polynomial_add(cx, start, polynomial_atom(cx, atom_query(QUERY_LOCAL_ID, d)))))
            return may_wrap(&affine) || !effects_is_pure(sum) ? -1 : d;
    }
    return -1;
}

void queries_restore_global_ids(PassRun *run) {
    Context *cx = run->cx;
    if (!options_groups_are_uniform(cx->options) || !(effects_of(run->function) & EFFECT_GROUP))
        return;
    const EditMark mark = edit_mark(cx);
    const Nodes sums =
        node_collect_backward(cx, run->function->children[FUNCTION_BODY], NODE_BINARY);
    FOR_EACH (sum, &sums) {
        const int dimension = (*sum)->op == OP_ADD ? rebuilt_dimension(cx, *sum) : -1;
        if (dimension >= 0)
            edit_replace(cx, *sum,
                         build_conversion(cx, (*sum)->type, queries_position(cx, dimension)));
    }
    pass_refresh(run);
    declaration_drop_unread(cx, run->function->children[FUNCTION_BODY]);
    if (effects_of(run->function) & EFFECTS_OBSERVING_GROUP)
        edit_undo(cx, mark);
    pass_refresh(run);
}

static void answer_id(Context *cx, Node *call, int dimension, const Node *position) {
    Node *user = node_user(call);
    Node *answer = node_clone(cx, position);
    if (node_equal(user, queries_position(cx, dimension))) {
        edit_replace(cx, user, answer);
        return;
    }
    Node *offset = query_build(cx, (Query){QUERY_GLOBAL_OFFSET, dimension});
    edit_replace(cx, call, build_binary(cx, OP_ADD, answer, offset))->flags |= NODE_OLD_ID;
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
