// Makes the id and size queries of the new launch give the first merged item's answers from the
// old one. With four adjacent items along x:
//
//     get_global_id(0)      get_global_id(0) * 4 - get_global_offset(0) * 3
//     get_local_id(0)       get_local_id(0) * 4
//     get_global_size(0)    get_global_size(0) * 4
//
// Under the same launch the sizes stay, and the work-items that are left over return at once.
#include "passes/transform/merge/merge.h"

// On a GPU, spare groups cost little while working ones run beside them. So along the last
// dimension, runs of work-items that work alternate with longer ones that return. A run is enough
// groups to reach all of the multiprocessors.
static const int64_t WORKING_RUN[GROUP_DIMENSIONS] = {1 << 15, 16, 4};

typedef struct Numbering {
    Merge *merge;
    Context *cx;
    const Axis *axis;
    int dimension;
    Nodes *preamble;
    Node *worker; // where working and spare items alternate: the number among the former
} Numbering;

static Node *ask(const Numbering *numbering, QueryKind kind) {
    return query_build(numbering->cx, (Query){kind, numbering->dimension});
}

static Node *times(Context *cx, Node *value, int64_t factor) {
    return factor == 1 ? value : build_binary(cx, OP_MULTIPLY, value, build_int(cx, factor));
}

static Node *define(const Numbering *numbering, const Type *type, Name *name, Node *value) {
    Context *cx = numbering->cx;
    VECTOR_PUSH(cx, numbering->preamble,
                build_declaration(cx, type_qualified(cx, type, SPACE_PRIVATE, true), name, value));
    return build_name(cx, name, type);
}

static Node *define_size(const Numbering *numbering, const char *stem, Node *value) {
    const char *name = string_format(numbering->cx, "%s_%c", stem, "xyz"[numbering->dimension]);
    return define(numbering, type_size_t(), pass_fresh_name(numbering->merge->run, name), value);
}

// The new work-item's number among those that share out a group, or else the whole range.
static Node *position(const Numbering *numbering) {
    if (numbering->worker)
        return numbering->worker;
    if (numbering->merge->keeps_groups)
        return ask(numbering, QUERY_LOCAL_ID);
    return build_binary(numbering->cx, OP_SUBTRACT, ask(numbering, QUERY_GLOBAL_ID),
                        ask(numbering, QUERY_GLOBAL_OFFSET));
}

// How many of those there are.
static Node *extent(const Numbering *numbering) {
    const Merge *merge = numbering->merge;
    const int64_t factor = axis_factor(numbering->axis);
    if (merge->keeps_groups && merge->has_group_size)
        return build_conversion(
            numbering->cx, type_size_t(),
            build_int(numbering->cx, merge->group_size[numbering->dimension] / factor));
    if (merge->relaunches)
        return ask(numbering, merge->keeps_groups ? QUERY_LOCAL_SIZE : QUERY_GLOBAL_SIZE);
    return quote_expression(numbering->cx, "($1 + $2) / $3", ask(numbering, QUERY_GLOBAL_SIZE),
                            build_int(numbering->cx, factor - 1), build_int(numbering->cx, factor));
}

// The first item's number in its group or range; defines the distance to the next copy on the way.
// With a given stride, the work-items form blocks of that many, and the last block may be shorter.
static Node *first_position(const Numbering *numbering) {
    Context *cx = numbering->cx;
    const Axis *axis = numbering->axis;
    if (axis->stride == 1)
        return times(cx, position(numbering), axis_factor(axis));
    Node *first = position(numbering);
    Node *distance = extent(numbering);
    if (axis->stride > 1) {
        Node *stride = build_int(cx, axis->stride);
        Node *block =
            define_size(numbering, "block", quote_expression(cx, "$1 / $2 * $2", first, stride));
        first = compose_scaled_offset(cx, first, axis->copies - 1, block);
        distance = quote_expression(cx, "min((int)($1 - $2), $3)", distance, block, stride);
    }
    if (axis->distance->kind == NODE_NAME)
        define(numbering, type_basic(TYPE_INT), axis->distance->name,
               times(cx, distance, axis->lanes));
    return times(cx, first, axis->lanes);
}

static Node *first_global_id(const Numbering *numbering, Node *first) {
    Context *cx = numbering->cx;
    const Axis *axis = numbering->axis;
    Node *offset = ask(numbering, QUERY_GLOBAL_OFFSET);
    if (numbering->worker)
        return build_binary(cx, OP_ADD, offset, first);
    if (axis->stride == 1 || (axis->stride == 0 && !numbering->merge->keeps_groups)) {
        const int64_t scale = axis->stride == 1 ? axis_factor(axis) : axis->lanes;
        Node *id = times(cx, ask(numbering, QUERY_GLOBAL_ID), scale);
        return scale == 1 ? id : build_binary(cx, OP_SUBTRACT, id, times(cx, offset, scale - 1));
    }
    if (!numbering->merge->keeps_groups)
        return build_binary(cx, OP_ADD, offset, first);
    // The last group may be smaller than those before it.
    Node *size = options_groups_are_uniform(cx->options)
                     ? extent(numbering)
                     : ask(numbering, QUERY_ENQUEUED_LOCAL_SIZE);
    Node *group = build_binary(cx, OP_MULTIPLY, ask(numbering, QUERY_GROUP_ID), size);
    return quote_expression(cx, "$1 + $2 + $3", offset, times(cx, group, axis_factor(axis)), first);
}

static Node *old_size(const Numbering *numbering, Node *query) {
    const Merge *merge = numbering->merge;
    const QueryKind kind = query_of(query).kind;
    const bool is_local = kind == QUERY_LOCAL_SIZE || kind == QUERY_ENQUEUED_LOCAL_SIZE;
    const bool is_global = kind == QUERY_GLOBAL_SIZE && !pass_has_blocks(merge->run);
    if (!merge->relaunches || !(is_local || is_global))
        return NULL;

    return times(numbering->cx, query, axis_factor(numbering->axis));
}

// The first item's id gets a name, unless all that the kernel does with it is to give it one.
static bool needs_name(const Numbering *numbering, const Nodes *calls) {
    size_t count = 0;
    FOR_EACH (call, calls) {
        const Query query = query_of(*call);
        if (query.kind == QUERY_GLOBAL_ID && query.dimension == numbering->dimension &&
            (++count > 1 || node_user(*call)->kind != NODE_VARIABLE))
            return true;
    }
    return false;
}

static void dismiss(Context *cx, Nodes *preamble, Node *is_spare) {
    VECTOR_PUSH(cx, preamble, quote_statement(cx, "if ($1) return;", is_spare));
}

// A CPU's driver runs a group as a loop, which it skips whole under a test that the group shares.
// After another pass's rule the groups are no longer the host's.
static bool dismisses_groups(const Merge *merge) {
    return !merge->relaunches && merge->run->settings->target->kind == TARGET_CPU &&
           !pass_launch_rule(merge->run);
}

static Node *test_for_spare_group(const Merge *merge) {
    Context *cx = merge->cx;
    Node *is_spare = NULL;
    FOR_EACH_DIMENSION (dimension, merge->merged) {
        Node *group = query_build(cx, (Query){QUERY_GROUP_ID, dimension});
        Node *factor = build_int(cx, axis_factor(&merge->axes[dimension]));
        is_spare =
            compose_join(cx, OP_OR, is_spare, quote_expression(cx, "$1 % $2 != 0", group, factor));
    }
    return is_spare;
}

// The group also works for the spare ones after it. It does not ask for its size, since the last
// group may be smaller than those before it.
static void number_in_working_group(Numbering *numbering) {
    Context *cx = numbering->cx;
    Node *worker = quote_expression(cx, "($1 - $2) / $3 + $2", position(numbering),
                                    ask(numbering, QUERY_LOCAL_ID),
                                    build_int(cx, axis_factor(numbering->axis)));
    numbering->worker = define_size(numbering, "worker", worker);
}

// Returns the test for a spare run.
static Node *number_in_working_run(Numbering *numbering) {
    Context *cx = numbering->cx;
    Node *run = build_int(cx, WORKING_RUN[numbering->dimension]);
    Node *factor = build_int(cx, axis_factor(numbering->axis));
    Node *place = define_size(numbering, "place", position(numbering));
    Node *worker = quote_expression(cx, "$1 / $2 / $3 * $2 + $1 % $2", place, run, factor);
    numbering->worker = define_size(numbering, "worker", worker);
    return quote_expression(cx, "$1 / $2 % $3 != 0", place, run, factor);
}

static void dismiss_spare_items(Numbering *numbering, bool is_last_dimension) {
    Context *cx = numbering->cx;
    Node *in_spare_run = NULL;
    if (dismisses_groups(numbering->merge))
        number_in_working_group(numbering);
    else if (is_last_dimension)
        in_spare_run = number_in_working_run(numbering);
    Node *is_beyond = build_binary(cx, OP_GREATER_EQUAL, position(numbering), extent(numbering));
    dismiss(cx, numbering->preamble, compose_join(cx, OP_OR, in_spare_run, is_beyond));
}

static void renumber_axis(const Numbering *numbering, const Nodes *calls) {
    Context *cx = numbering->cx;
    const Merge *merge = numbering->merge;
    Node *local_id = merge->is_serial ? build_conversion(cx, type_size_t(), build_int(cx, 0))
                                      : first_position(numbering);
    Node *global_id = first_global_id(numbering, local_id);
    if (needs_name(numbering, calls) && global_id->kind != NODE_CALL)
        global_id = define_size(numbering, "first", global_id);
    FOR_EACH (call, calls) {
        const Query query = query_of(*call);
        if (query.dimension != numbering->dimension)
            continue;
        Node *answer = query.kind == QUERY_GLOBAL_ID  ? global_id
                       : query.kind == QUERY_LOCAL_ID ? local_id
                                                      : old_size(numbering, *call);
        if (answer && !node_equal(answer, *call))
            edit_replace(cx, *call, node_clone(cx, answer));
    }
}

void merge_renumber(Merge *merge) {
    Context *cx = merge->cx;
    Node *body = merge_body(merge);
    const Nodes calls = node_collect(cx, body, NODE_CALL);
    const Nodes variables = node_collect(cx, body, NODE_VARIABLE);
    const Dimensions used = group_id_dimensions(cx, merge->run->function) | merge->merged;
    Nodes preamble = {0};
    if (dismisses_groups(merge))
        dismiss(cx, &preamble, test_for_spare_group(merge));
    FOR_EACH_DIMENSION (dimension, merge->merged) {
        const Axis *axis = &merge->axes[dimension];
        FOR_EACH (variable, &variables)
            if (axis->distance->kind == NODE_NAME && (*variable)->name == axis->distance->name)
                edit_remove(cx, *variable);
        Numbering numbering = {merge, cx, axis, dimension, .preamble = &preamble};
        if (!merge->relaunches)
            dismiss_spare_items(&numbering, used >> dimension == 1);
        renumber_axis(&numbering, &calls);
    }
    for (uint32_t i = 0; i < preamble.count; i++)
        edit_insert_child(cx, body, i, preamble.items[i]);
    pass_refresh(merge->run);
}
