// Small pieces of the code that maps one launch onto another.
#include "passes/transform/replay/replay.h"

Node *replay_ask(const Replay *replay, QueryKind kind, int dimension) {
    return query_build(replay->cx, (Query){kind, dimension});
}

Node *replay_number(const Replay *replay, int64_t number) {
    return build_conversion(replay->cx, type_size_t(), build_int(replay->cx, number));
}

Node *replay_name(const Replay *replay, const char *stem, int dimension) {
    const char *name =
        dimension < 0 ? stem : string_format(replay->cx, "%s_%c", stem, "xyz"[dimension]);
    return build_name(replay->cx, pass_fresh_name(replay->run, name), type_size_t());
}

Node *replay_define(const Replay *replay, Nodes *statements, Node *name, Node *value) {
    Context *cx = replay->cx;
    VECTOR_PUSH(cx, statements,
                quote_statement(cx, "const $1 $2 = $3;", build_type(cx, name->type), name, value));
    return name;
}

Node *replay_shorten(const Replay *replay, Nodes *statements, const char *stem, int dimension,
                     Node *value) {
    if (value->kind == NODE_NAME || query_of(value).kind != QUERY_NONE)
        return value;
    return replay_define(replay, statements, replay_name(replay, stem, dimension), value);
}

int64_t replay_wanted_items(const Replay *replay) {
    return replay->rule->required_local[0] / replay->rule->local_divisor[0];
}

Node *replay_wanted_groups(const Replay *replay, int dimension, Node *size) {
    Context *cx = replay->cx;
    const BlockLaunch *blocks = &replay->reshaping->blocks;
    const int64_t block = blocks->block[dimension];
    Node *groups = size;
    if (block > 1)
        groups = quote_expression(cx, "($1 + $2) / $3", size, build_int(cx, block - 1),
                                  build_int(cx, block));
    if (dimension == 0 && blocks->repeat > 1)
        groups = build_binary(cx, OP_MULTIPLY, groups, build_int(cx, blocks->repeat));
    return groups;
}

void replay_prepend(const Replay *replay, Node *block, const Nodes *statements) {
    for (uint32_t i = 0; i < statements->count; i++)
        edit_insert_child(replay->cx, block, i, statements->items[i]);
}
