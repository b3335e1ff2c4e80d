// Once a body is copied out, `continue` has no loop to go to. Most become structure:
//
//     if (a[j] < 0) continue;     if (a[j] >= 0) {
//     sum += a[j];          =>        sum += a[j];
//                                 }
//
// For the rest, the body is wrapped in `do ... while (0)`, and its breaks become gotos.
#include "passes/transform/unroll/unroll.h"

// Each restructured `continue` nests the rest of the body one level deeper.
enum { MAX_RESTRUCTURED = 8 };

static void drop_continues(Context *cx, Node *statement, int *budget);

static void drop_continues_in_block(Context *cx, Node *block, int *budget) {
    for (uint32_t i = 0; i + 1 < block->count && *budget > 0; i++) {
        Node *guard = block->children[i];
        if (guard->kind == NODE_IF && !guard->children[IF_ELSE] &&
            statement_final(guard->children[IF_THEN])->kind == NODE_CONTINUE) {
            --*budget;
            edit_set_child(cx, guard, IF_ELSE, compose_take_rest(cx, guard));
        }
    }
    if (block->count)
        drop_continues(cx, block->children[block->count - 1], budget);
}

// Removes what it can from a statement after which the trip ends.
static void drop_continues(Context *cx, Node *statement, int *budget) {
    if (statement->kind == NODE_CONTINUE) {
        edit_remove(cx, statement);
    } else if (statement->kind == NODE_BLOCK) {
        drop_continues_in_block(cx, statement, budget);
    } else if (statement->kind == NODE_IF) {
        drop_continues(cx, statement->children[IF_THEN], budget);
        if (statement->children[IF_ELSE])
            drop_continues(cx, statement->children[IF_ELSE], budget);
        if (statement->children[IF_ELSE] && statement_is_empty(statement->children[IF_THEN]))
            edit_replace(cx, statement,
                         quote_statement(cx, "if ($1) $2",
                                         compose_not(cx, statement->children[IF_CONDITION]),
                                         statement->children[IF_ELSE]));
    }
}

// In a body that has no parent, these are the jumps that belong to its loop.
static Nodes loose_jumps(Context *cx, const Node *body, NodeKind kind) {
    Nodes jumps = {0};
    FOR_EACH_NODE (node, body)
        if (node->kind == kind && !loop_of_jump(node))
            VECTOR_PUSH(cx, &jumps, node);
    return jumps;
}

static Node *as_block(Context *cx, Node *statement) {
    return statement->kind == NODE_BLOCK ? statement : build_block(cx, &(Nodes){&statement, 1, 0});
}

Node *copies_prepare(PassRun *run, const CountedLoop *counted, Name **exit) {
    Context *cx = run->cx;
    Node *body = as_block(cx, node_clone(cx, loop_body(counted->loop)));
    if (counted->place == UPDATE_ENDS_BODY)
        edit_remove(cx, body->children[node_index(node_statement(counted->counter.update))]);
    if (!(counted->effects & EFFECT_CONTINUES))
        return body;
    drop_continues(cx, body, &(int){MAX_RESTRUCTURED});
    if (!loose_jumps(cx, body, NODE_CONTINUE).count)
        return body;

    Nodes breaks = loose_jumps(cx, body, NODE_BREAK);
    if (breaks.count)
        *exit = pass_fresh_name(run, "loop_done");
    FOR_EACH (jump, &breaks)
        edit_rename(cx, edit_replace(cx, *jump, quote_statement(cx, "goto label;")), *exit);
    return as_block(cx, quote_statement(cx, "do $1 while (0);", body));
}
