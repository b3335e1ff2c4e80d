// Completes a kernel whose wanted launch the host makes: it recovers the old sizes, and where a
// test fails, the new work-items share out the old ones.
#include "passes/rewrite/compose.h"
#include "passes/transform/replay/replay.h"

// The rule, undone.
static Node *recover_size(const Replay *replay, int d) {
    Context *cx = replay->cx;
    const Reshaping *reshaping = replay->reshaping;
    const int64_t divisor = replay->rule->global_divisor[d],
                  remainder = replay->rule->global_remainder[d];
    Node *size =
        replay_ask(replay, reshaping->has_blocks ? QUERY_NUM_GROUPS : QUERY_GLOBAL_SIZE, d);
    if (d == 0 && reshaping->blocks.repeat > 1)
        size = build_binary(cx, OP_DIVIDE, size, build_int(cx, reshaping->blocks.repeat));
    if (divisor > 1)
        size = build_binary(cx, OP_MULTIPLY, size, build_int(cx, divisor));
    return compose_offset(cx, size, remainder ? remainder - divisor : 0);
}

// Where the rule counts in a finer grain than the blocks, it launches more groups than are wanted.
static void answer_for_blocks(const Replay *replay, const Answers *old) {
    Context *cx = replay->cx;
    Answers answers = {0};
    Nodes preamble = {0};
    Node *is_spare = NULL;
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        Node *size = old->to[QUERY_GLOBAL_SIZE][replay->rule->source[d]];
        answers.to[QUERY_GLOBAL_SIZE][d] = size;
        if (replay->rule->global_divisor[d] == replay->reshaping->blocks.block[d])
            continue;
        Node *groups =
            replay_shorten(replay, &preamble, "groups", d, replay_wanted_groups(replay, d, size));
        answers.to[QUERY_NUM_GROUPS][d] = groups;
        is_spare = compose_join(
            cx, OP_OR, is_spare,
            build_binary(cx, OP_GREATER_EQUAL, replay_ask(replay, QUERY_GROUP_ID, d), groups));
    }
    if (is_spare)
        VECTOR_PUSH(cx, &preamble, quote_statement(cx, "if ($1) return;", is_spare));
    queries_answer(cx, replay->fast, &answers);
    replay_prepend(replay, replay->fast, &preamble);
}

// The original's results do not depend on its groups, so each old work-item is a group of one.
static void answer_for_old_item(const Replay *replay, Answers *answers, int dimension, Node *id) {
    answers->position[dimension] = answers->to[QUERY_GROUP_ID][dimension] = id;
    answers->to[QUERY_NUM_GROUPS][dimension] = answers->to[QUERY_GLOBAL_SIZE][dimension];
    answers->to[QUERY_LOCAL_ID][dimension] = replay_number(replay, 0);
    answers->to[QUERY_LOCAL_SIZE][dimension] = replay_number(replay, 1);
    answers->to[QUERY_ENQUEUED_LOCAL_SIZE][dimension] = replay_number(replay, 1);
}

// Each new group, or without blocks each new work-item, runs the old items that it stands for.
static Node *loop_over_old_items(const Replay *replay, Answers answers, Node *body) {
    Context *cx = replay->cx;
    const LaunchRule *rule = replay->rule;
    const bool has_blocks = replay->reshaping->has_blocks;
    Node *item = replay_name(replay, "old_item", -1), *is_beyond = NULL;
    Nodes ids = {0};
    int64_t items = 1;
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        const int old = (int)rule->source[d];
        const int64_t divisor = rule->global_divisor[d];
        Node *id = has_blocks ? replay_ask(replay, QUERY_GROUP_ID, d) : queries_position(cx, d);
        if (divisor > 1) {
            Node *line = items > 1 ? build_binary(cx, OP_DIVIDE, item, build_int(cx, items)) : item;
            id = quote_expression(cx, "$1 * $2 + $3 % $2", id, build_int(cx, divisor), line);
        }
        items *= divisor;
        id = replay_shorten(replay, &ids, "id", old, id);
        answer_for_old_item(replay, &answers, old, id);
        if (rule->global_remainder[d] || (d == 0 && replay->reshaping->blocks.repeat > 1))
            is_beyond = compose_join(
                cx, OP_OR, is_beyond,
                build_binary(cx, OP_GREATER_EQUAL, id, answers.to[QUERY_GLOBAL_SIZE][old]));
    }
    if (is_beyond)
        VECTOR_PUSH(cx, &ids, quote_statement(cx, "if ($1) continue;", is_beyond));
    queries_answer(cx, body, &answers);
    replay_prepend(replay, body, &ids);
    return quote_statement(cx, "{ for (size_t $1 = $2; $1 < $3; $1 += $4) $5 }", item,
                           has_blocks ? replay_ask(replay, QUERY_LOCAL_ID, 0) : build_int(cx, 0),
                           build_int(cx, items),
                           build_int(cx, has_blocks ? replay_wanted_items(replay) : 1), body);
}

static bool add_fallback(Replay *replay, const Answers *old) {
    replay_restore_original(replay);
    Node *original = queries_expose(replay->run) ? replay_take_body(replay, true) : NULL;
    replay->fallback = original ? loop_over_old_items(replay, *old, original) : NULL;
    return original != NULL;
}

bool replay_stated(Replay *replay) {
    Context *cx = replay->cx;
    const Reshaping *reshaping = replay->reshaping;
    Answers old = {0};
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        const int source = (int)replay->rule->source[d];
        old.to[QUERY_GLOBAL_SIZE][source] =
            replay_shorten(replay, &replay->preamble, "old_size", source, recover_size(replay, d));
    }
    FOR_EACH (test, &reshaping->tests) {
        Node *statement = quote_statement(cx, "$1;", node_clone(cx, *test));
        queries_answer(cx, statement, &old);
        guard_add(cx, &replay->guard, statement->children[OPERAND]);
    }
    replay->fast = replay->guard.count ? replay_take_body(replay, false)
                                       : replay->run->function->children[FUNCTION_BODY];
    if (!replay->fast)
        return false;
    if (reshaping->has_blocks)
        answer_for_blocks(replay, &old);
    return !replay->guard.count || add_fallback(replay, &old);
}
