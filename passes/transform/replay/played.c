// Plays the launch that a kernel wants under the one that the host makes.
#include <inttypes.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"
#include "passes/rewrite/compose.h"
#include "passes/transform/replay/replay.h"

enum { EFFECTS_LOCAL_MEMORY = EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL };

// A place in a grid, from the dimension that varies fastest on.
typedef struct Grid {
    int count;
    Node *ids[GROUP_DIMENSIONS], *sizes[GROUP_DIMENSIONS];
} Grid;

static Grid host_grid(const Replay *replay, int count, QueryKind id, QueryKind size) {
    Grid grid = {.count = count};
    for (int d = 0; d < count; d++) {
        grid.ids[d] = replay_ask(replay, id, d);
        grid.sizes[d] = replay_ask(replay, size, d);
    }
    return grid;
}

static Node *widen(Context *cx, Node *value) {
    return quote_expression(cx, "(ulong)$1", value);
}

static Node *grid_total(Context *cx, const Grid *grid) {
    Node *total = grid->sizes[0];
    for (int i = 1; i < grid->count; i++)
        total = build_binary(cx, OP_MULTIPLY, total, grid->sizes[i]);
    return total;
}

static Node *grid_linearize(Context *cx, const Grid *grid) {
    Node *linear = grid->ids[grid->count - 1];
    for (int i = grid->count - 2; i >= 0; i--)
        linear = quote_expression(cx, "$1 * $2 + $3", linear, grid->sizes[i], grid->ids[i]);
    return linear;
}

static Node *grid_delinearize(Context *cx, const Grid *grid, Node *linear, int index) {
    for (int i = 0; i < index; i++)
        linear = build_binary(cx, OP_DIVIDE, linear, grid->sizes[i]);
    return index + 1 < grid->count ? build_binary(cx, OP_REMAINDER, linear, grid->sizes[index])
                                   : linear;
}

static Node *old_size(const Replay *replay, int dimension) {
    return replay_ask(replay, QUERY_GLOBAL_SIZE, (int)replay->rule->source[dimension]);
}

// ---- Exchanged dimensions: each of the host's work-items plays one wanted work-item ----

static void play_items(Replay *replay) {
    Context *cx = replay->cx;
    Answers answers = {0};
    Grid host = {0}, wanted = {0};
    Nodes preamble = {0}, renumbering = {0};
    Node *differ = NULL;
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        if (replay->rule->source[d] == d)
            continue;
        Node *id = answers.position[d] = replay_name(replay, "id", d);
        VECTOR_PUSH(cx, &preamble,
                    quote_statement(cx, "size_t $1 = $2;", id, queries_position(cx, d)));
        host.ids[host.count] = id;
        host.sizes[host.count++] = replay_ask(replay, QUERY_GLOBAL_SIZE, d);
        wanted.sizes[wanted.count++] = answers.to[QUERY_GLOBAL_SIZE][d] = old_size(replay, d);
        if (host.count > 1)
            differ = compose_join(
                cx, OP_OR, differ,
                build_binary(cx, OP_NOT_EQUAL, host.sizes[0], host.sizes[host.count - 1]));
    }
    if (!differ)
        return;
    // A square range needs no division. Another may have more items than a 32-bit size_t counts.
    Node *item = replay_name(replay, "item", -1);
    Grid wide = host;
    wide.ids[host.count - 1] = widen(cx, host.ids[host.count - 1]);
    VECTOR_PUSH(cx, &renumbering,
                quote_statement(cx, "const ulong $1 = $2;", item, grid_linearize(cx, &wide)));
    for (int i = 0; i < host.count; i++)
        VECTOR_PUSH(
            cx, &renumbering,
            quote_statement(cx, "$1 = $2;", host.ids[i], grid_delinearize(cx, &wanted, item, i)));
    VECTOR_PUSH(cx, &preamble,
                quote_statement(cx, "if ($1) $2", differ, build_block(cx, &renumbering)));
    edit_comment(cx, preamble.items[0],
                 "Under the host's launch, each work-item plays one of a range whose dimensions "
                 "are exchanged.");
    queries_answer(cx, replay->fast, &answers);
    replay_prepend(replay, replay->fast, &preamble);
}

// ---- Blocks: each of the host's groups plays none, one or several wanted groups ----

typedef struct Turns {
    Replay *replay;
    Context *cx;
    int64_t items;   // in a wanted group
    bool cooperates; // so all its items must run at once
    Grid wanted, host_groups, host_items;
    Node *group, *item; // the names of the wanted ids, both linear
    Nodes preamble;
} Turns;

// Along the others, each of the host's work-items stands for itself. Items that share a group would
// then share its local memory too, so such a launch is left to the original. Where that takes a
// fallback of its own, all dimensions are mapped instead, which costs each group some divisions.
static int count_mapped_dimensions(const Replay *replay, bool cooperates) {
    if (!cooperates && (replay->effects & EFFECTS_LOCAL_MEMORY) && !replay->reshaping->tests.count)
        return GROUP_DIMENSIONS;
    int count = replay->run->hint ? replay->run->hint->dimensions : 1;
    for (int d = count; d < GROUP_DIMENSIONS; d++)
        if (replay->reshaping->blocks.block[d] > 1 || replay->rule->source[d] != d)
            count = d + 1;
    FOR_EACH_NODE (node, replay->run->function) {
        const Query query = query_of(node);
        if (query.dimension >= count && query.kind != QUERY_GLOBAL_OFFSET &&
            query.kind != QUERY_GLOBAL_SIZE)
            count = query.dimension + 1;
    }
    return count;
}

// Several dimensions may have more groups between them than a 32-bit size_t counts.
static Node *count_groups(const Turns *turns, Grid grid) {
    if (grid.count > 1)
        grid.sizes[0] = widen(turns->cx, grid.sizes[0]);
    return grid_total(turns->cx, &grid);
}

static Node *number_host_group(const Turns *turns) {
    Grid grid = turns->host_groups;
    if (grid.count > 1)
        grid.ids[grid.count - 1] = widen(turns->cx, grid.ids[grid.count - 1]);
    return grid_linearize(turns->cx, &grid);
}

// A new name for what those two give.
static Node *name_group_count(const Turns *turns, const char *stem) {
    return build_name(turns->cx, pass_fresh_name(turns->replay->run, stem),
                      turns->wanted.count > 1 ? type_basic(TYPE_ULONG) : type_size_t());
}

// As replay_shorten(). In one dimension the value is a name or a query already.
static Node *shorten_group_count(Turns *turns, const char *stem, Node *value) {
    if (turns->wanted.count == 1)
        return value;
    return replay_define(turns->replay, &turns->preamble, name_group_count(turns, stem), value);
}

static void require_mapped_dimensions(const Turns *turns) {
    Context *cx = turns->cx;
    if (turns->wanted.count < GROUP_DIMENSIONS)
        guard_add(cx, &turns->replay->guard,
                  quote_expression(cx, "get_work_dim() <= $1", build_int(cx, turns->wanted.count)));
}

// Every group must come to the same answer. Since OpenCL 2.0 the last ones may be smaller.
static void require_group_size(const Turns *turns) {
    Replay *replay = turns->replay;
    Context *cx = turns->cx;
    const int count = turns->wanted.count;
    guard_add(cx, &replay->guard,
              build_binary(cx, OP_EQUAL, grid_total(cx, &turns->host_items),
                           build_int(cx, turns->items)));
    if (count > 1 && turns->items > 1) // see enclose_original()
        guard_add(cx, &replay->guard, quote_expression(cx, "get_local_size(0) > 1"));
    require_mapped_dimensions(turns);
    for (int d = 0; d < count && !options_groups_are_uniform(cx->options); d++)
        guard_add(cx, &replay->guard,
                  quote_expression(cx, "$1 * $2 == $3", turns->host_groups.sizes[d],
                                   turns->host_items.sizes[d],
                                   replay_ask(replay, QUERY_GLOBAL_SIZE, d)));
}

static void answer_for_wanted_group(const Turns *turns, Node *body) {
    const Replay *replay = turns->replay;
    Context *cx = turns->cx;
    Answers answers = {0};
    for (int d = 0; d < turns->wanted.count; d++) {
        const int64_t items = d == 0 ? turns->items : 1;
        Node *group = turns->wanted.ids[d];
        answers.to[QUERY_GROUP_ID][d] = group;
        answers.to[QUERY_NUM_GROUPS][d] = turns->wanted.sizes[d];
        answers.to[QUERY_LOCAL_ID][d] = items > 1 ? turns->item : replay_number(replay, 0);
        answers.to[QUERY_LOCAL_SIZE][d] = replay_number(replay, items);
        answers.to[QUERY_ENQUEUED_LOCAL_SIZE][d] = replay_number(replay, items);
        answers.to[QUERY_GLOBAL_SIZE][d] = old_size(replay, d);
        answers.position[d] = items > 1 ? quote_expression(cx, "$1 * $2 + $3", group,
                                                           build_int(cx, items), turns->item)
                                        : group;
    }
    queries_answer(cx, body, &answers);
}

static bool ends_with_local_barrier(const Node *block) {
    const Node *last = statement_final(block);
    if (!statement_call(last, "barrier"))
        return false;
    FOR_EACH_NODE (flag, last)
        if (flag->kind == NODE_NAME && name_is(flag->name, "CLK_LOCAL_MEM_FENCE"))
            return true;
    return false;
}

// One wanted group, as a block.
static Node *build_turn(Turns *turns, Node *body) {
    const Replay *replay = turns->replay;
    Context *cx = turns->cx;
    Nodes ids = {0};
    for (int d = 0; d < turns->wanted.count; d++)
        turns->wanted.ids[d] = replay_shorten(
            replay, &ids, "group", d, grid_delinearize(cx, &turns->wanted, turns->group, d));
    answer_for_wanted_group(turns, body);
    if (!turns->cooperates && turns->items > 1)
        body = quote_statement(cx, "{ for (size_t $1 = $2; $1 < $3; $1 += $4) $5 }", turns->item,
                               grid_linearize(cx, &turns->host_items), build_int(cx, turns->items),
                               grid_total(cx, &turns->host_items), body);
    replay_prepend(replay, body, &ids);
    if (turns->cooperates && !ends_with_local_barrier(body))
        edit_insert_child(cx, body, body->count,
                          quote_statement(cx, "barrier(CLK_LOCAL_MEM_FENCE);"));
    return body;
}

// A GPU deals groups out to its multiprocessors one by one, so the first ones may do all the work.
// A CPU's threads each take a long run of groups, so there the working ones are spaced out.
static Node *first_turn(Turns *turns, Node *wanted_groups) {
    const Replay *replay = turns->replay;
    Context *cx = turns->cx;
    Node *host_group = number_host_group(turns);
    if (replay->run->settings->target->kind == TARGET_GPU)
        return host_group;
    host_group = shorten_group_count(turns, "host_group", host_group);
    Node *spacing = name_group_count(turns, "spacing");
    Node *share =
        build_binary(cx, OP_DIVIDE, count_groups(turns, turns->host_groups), wanted_groups);
    Node *one = quote_expression(cx, "($1)1", build_type(cx, spacing->type));
    replay_define(replay, &turns->preamble, spacing, compose_extremum(cx, OP_GREATER, share, one));
    if (turns->cooperates)
        return quote_expression(cx, "$1 % $2 == 0 ? $1 / $2 : $3", host_group, spacing,
                                wanted_groups);
    // Under a test that comes first and that the group shares, the driver skips the whole group.
    VECTOR_PUSH(cx, &turns->preamble,
                quote_statement(cx, "if ($1 % $2 != 0) return;", host_group, spacing));
    return build_binary(cx, OP_DIVIDE, host_group, spacing);
}

static bool play_groups(Replay *replay) {
    Context *cx = replay->cx;
    const int64_t items = replay_wanted_items(replay);
    const bool cooperates = (replay->effects & EFFECTS_MEETING) ||
                            (items > 1 && (replay->effects & EFFECTS_LOCAL_MEMORY));
    const int count = count_mapped_dimensions(replay, cooperates);
    Turns turns = {replay,
                   cx,
                   items,
                   cooperates,
                   .wanted = {.count = count},
                   .host_groups = host_grid(replay, count, QUERY_GROUP_ID, QUERY_NUM_GROUPS),
                   .host_items = host_grid(replay, count, QUERY_LOCAL_ID, QUERY_LOCAL_SIZE),
                   .item = replay_name(replay, "member", -1)};
    turns.group = name_group_count(&turns, "group");
    Node *body = replay_take_body(replay, true);
    if (!body)
        return false;
    Node *host_item = grid_linearize(cx, &turns.host_items);
    if (cooperates) {
        require_group_size(&turns);
        replay_define(replay, &turns.preamble, turns.item, host_item);
    } else if (replay->effects & EFFECTS_LOCAL_MEMORY) {
        require_mapped_dimensions(&turns);
    }
    for (int d = 0; d < count; d++)
        turns.wanted.sizes[d] =
            replay_shorten(replay, &turns.preamble, "groups", d,
                           replay_wanted_groups(replay, d, old_size(replay, d)));
    Node *wanted_groups = shorten_group_count(&turns, "groups", count_groups(&turns, turns.wanted));
    Node *first = first_turn(&turns, wanted_groups);
    if (!cooperates && items == 1)
        VECTOR_PUSH(cx, &turns.preamble, quote_statement(cx, "if ($1 != 0) return;", host_item));
    Node *loop =
        quote_statement(cx, "for ($1 $2 = $3; $2 < $4; $2 += $5) $6",
                        build_type(cx, turns.group->type), turns.group, first, wanted_groups,
                        count_groups(&turns, turns.host_groups), build_turn(&turns, body));
    VECTOR_PUSH(cx, &turns.preamble, loop);
    edit_comment(cx, turns.preamble.items[0],
                 string_format(cx,
                               "Under the host's launch, its groups play groups of %" PRId64
                               ": spare ones do nothing, and too few take turns.",
                               items));
    replay->fast = build_block(cx, &turns.preamble);
    return true;
}

// ---- The original, beside a branch that has barriers ----

// The driver's code for a built-in may have loops too.
static bool may_loop(const Node *code) {
    FOR_EACH_NODE (node, code) {
        const Builtin *builtin = call_builtin(node);
        const bool is_straight =
            builtin && (builtin->family == BUILTIN_WORK_ITEM || builtin->family == BUILTIN_ATOMIC);
        if (loop_repeats(node) || node->kind == NODE_GOTO ||
            (node->kind == NODE_CALL && !is_straight))
            return true;
    }
    return false;
}

// PoCL adds barriers to each loop that a whole group runs alike, and then miscompiles the two
// branches that have them. A test that it cannot see through prevents that.
static Node *hide_loops(Context *cx, Node *original) {
    if (!may_loop(original))
        return original;
    Node *hidden =
        quote_statement(cx, "if ($1 < get_global_size(0)) $2", queries_position(cx, 0), original);
    edit_comment(cx, hidden, "Always true, but it keeps PoCL from adding barriers to loops.");
    return quote_statement(cx, "{ $1 }", hidden);
}

// In a group that is one work-item wide, PoCL runs the first work-item twice wherever the next
// barrier depends on a test. So the fast path takes no such group, and the original stands between
// two barriers of its own.
static Node *enclose_original(const Replay *replay, Node *original) {
    Context *cx = replay->cx;
    if (!(replay->effects & EFFECT_BARRIER))
        return original;
    Node *block = hide_loops(cx, original);
    Node *first =
        edit_insert_child(cx, block, 0, quote_statement(cx, "barrier(CLK_LOCAL_MEM_FENCE);"));
    edit_comment(cx, first,
                 "The original code. Its two barriers guard no data: without them, PoCL runs a "
                 "work-item twice in groups that are 1 wide.");
    replay_finish_with(replay, block, quote_statement(cx, "barrier(CLK_LOCAL_MEM_FENCE);"));
    return block;
}

bool replay_played(Replay *replay) {
    if (replay->reshaping->has_blocks) {
        if (!play_groups(replay))
            return false;
    } else {
        replay->fast = replay->reshaping->tests.count
                           ? replay_take_body(replay, false)
                           : replay->run->function->children[FUNCTION_BODY];
        if (!replay->fast)
            return false;
        play_items(replay);
    }
    FOR_EACH (test, &replay->reshaping->tests)
        guard_add(replay->cx, &replay->guard, node_clone(replay->cx, *test));
    if (!replay->guard.count)
        return true;
    replay_restore_original(replay);
    Node *original = replay_take_body(replay, false);
    replay->fallback = original ? enclose_original(replay, original) : NULL;
    return original != NULL;
}
