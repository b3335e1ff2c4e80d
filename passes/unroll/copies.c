// Once a body is copied out, `continue` has no loop to go to. Most become structure:
//
//     if (a[j] < 0) continue;     if (a[j] >= 0) {
//     sum += a[j];          =>        sum += a[j];
//                                 }
//
// For the rest, the body is wrapped in `do ... while (0)`, and its breaks become gotos.
#include "passes/unroll/unroll.h"

// Each restructured `continue` nests the rest of the body one level deeper.
enum { MAX_RESTRUCTURED = 8 };

static void drop_continues(Context *cx, Node *statement, int *budget);

static bool is_empty_block(const Node *statement) {
    return statement->kind == NODE_BLOCK && statement->count == 0;
}

static Node *negation(Context *cx, Node *condition) {
    Node *test = node_strip(condition);
    if (node_is_unary(test, OP_NOT))
        return node_strip(test->children[OPERAND]);
    if (!expression_is_comparison(test))
        return build_unary(cx, OP_NOT, condition);
    Node *left = test->children[LEFT], *right = test->children[RIGHT];
    bool is_exact = test->op == OP_EQUAL || test->op == OP_NOT_EQUAL ||
                    (type_is_integer(left->type) && type_is_integer(right->type));
    return is_exact ? build_binary(cx, operator_negate(test->op), left, right)
                    : build_unary(cx, OP_NOT, condition);
}

Node *copies_exit_test(Context *cx, Node *condition) {
    return quote_statement(cx, "if ($1) break;", negation(cx, condition));
}

// Makes the statements that follow `if (...) continue;` its else.
static void move_rest_into_else(Context *cx, Node *guard) {
    Node *block = guard->parent;
    uint32_t first = node_index(guard) + 1;
    Node *rest = build_block(cx, &(Nodes){block->children + first, block->count - first, 0});
    while (block->count > first)
        edit_remove(cx, block->children[block->count - 1]);
    edit_set_child(cx, guard, IF_ELSE, rest);
}

static void drop_continues_in_block(Context *cx, Node *block, int *budget) {
    for (uint32_t i = 0; i + 1 < block->count && *budget > 0; i++) {
        Node *guard = block->children[i];
        if (guard->kind == NODE_IF && !guard->children[IF_ELSE] &&
            statement_final(guard->children[IF_THEN])->kind == NODE_CONTINUE) {
            --*budget;
            move_rest_into_else(cx, guard);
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
        if (statement->children[IF_ELSE] && is_empty_block(statement->children[IF_THEN]))
            edit_replace(cx, statement,
                         quote_statement(cx, "if ($1) $2",
                                         negation(cx, statement->children[IF_CONDITION]),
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
