// privatize: local memory that work-items do not share becomes private, where it can live in
// registers, and the barriers that are left with nothing to guard go.
//
//     __local int scratch[GROUP][9];             int scratch[9];
//     for (int k = 0; k < 9; k++)                for (int k = 0; k < 9; k++)
//         scratch[lid][k] = in[i + k];               scratch[k] = in[i + k];
//     barrier(CLK_LOCAL_MEM_FENCE);              out[i] = scratch[4];
//     out[i] = scratch[lid][4];
//
// An array is private if analysis/ownership.h proves that each item keeps to a part of its own.
// A barrier goes if
//  - it fences local memory only, and no two work-items may meet, in any memory, on its two sides;
//  - the kernel has no atomic, volatile or collective operation that could lean on it.
#include "passes/analysis/dependence.h"
#include "passes/analysis/local.h"
#include "passes/analysis/ownership.h"
#include "passes/framework/pass.h"

enum {
    MAX_ACCESSES = 128,
    // Of all parts. Other drivers than a GPU's put them on one stack, once for each work-item of
    // the group, also for those that own no part.
    MAX_STACK_BYTES = 512,
};

// ---- Arrays ----

// `taken` counts the bytes of the parts that are private already.
static bool check_array(PassRun *run, const Symbol *array, const Ownership *owned, int64_t taken) {
    const char *name = array->name->text;
    if (owned->obstacle)
        return pass_declined(run, owned->obstacle_at, "'%s' %s%s", name, owned->obstacle,
                             owned->lacks_only_group ? "; reqd_work_group_size could tell" : "");
    FOR_EACH (use, &owned->uses)
        if (!pass_may_edit(run, use->element))
            return pass_declined(run, use->element, "'%s' is used in code that may not be changed",
                                 name);
    if (run->settings->target->kind != TARGET_GPU)
        return taken + owned->bytes <= MAX_STACK_BYTES ||
               pass_declined(run, array->declaration,
                             "'%s' is unshared, but a part for each work-item of a large group "
                             "could overflow the driver's stack",
                             name);
    if (ownership_fits_registers(run->cx, owned))
        return true;
    if (!step_integer(run->step, "spill"))
        return pass_needs_flag(run, array->declaration, "-p privatize",
                               "'%s' is unshared, but would not fit in registers", name);
    pass_warn(run, array->declaration, "'%s' will not fit in registers, and may become slower",
              name);
    return true;
}

static Node *declare_part(Context *cx, const Symbol *array, const Ownership *owned) {
    const Type *type = owned->element;
    for (int i = 0; i < owned->rank; i++)
        type = type_array(cx, type, 1);
    Node *declaration = build_declaration(cx, type, array->name, NULL);
    Node *declarator = declaration->children[1]->children[VARIABLE_DECLARATOR];
    for (int i = owned->rank; i-- > 0; declarator = declarator->children[ARRAY_INNER])
        edit_set_child(cx, declarator, ARRAY_LENGTH, owned->lengths[i]);
    return declaration;
}

static void make_private(PassRun *run, Symbol *array, const Ownership *owned) {
    Context *cx = run->cx;
    Node *variable = array->declaration, *declaration = variable->parent;
    pass_applied(run, variable, "no work-item shares its part of '%s', which is now private",
                 array->name->text);
    FOR_EACH (use, &owned->uses) {
        Node *element = build_name(cx, array->name, NULL);
        for (int i = 0; i < owned->rank; i++)
            element = quote_expression(cx, "$1[$2]", element, use->indices[i]);
        edit_replace(cx, use->element, element);
    }
    FOR_EACH (slice, &owned->slices)
        if (node_is_live(*slice))
            edit_remove(cx, *slice);
    if (declaration->count == 2) {
        edit_replace(cx, declaration, declare_part(cx, array, owned));
    } else {
        edit_insert_before(cx, declaration, declare_part(cx, array, owned));
        edit_remove(cx, variable);
    }
}

// ---- Barriers ----

static bool is_local_barrier(const Node *statement) {
    const Node *call = statement_call(statement, "barrier");
    if (!call)
        return false;
    const Node *flags = node_strip(call->children[1]);
    return flags->kind == NODE_NAME && name_is(flags->name, "CLK_LOCAL_MEM_FENCE");
}

// Whether the two can come on different sides of the barrier.
static bool may_straddle(const Node *barrier, const Node *one, const Node *other) {
    bool is_before[2];
    for (int i = 0; i < 2; i++) {
        const Node *access = i == 0 ? one : other, *common = barrier;
        while (!node_contains(common, access))
            common = common->parent;
        if (node_is_loop(common) || node_enclosing_loop(common))
            return true;
        is_before[i] = node_index(node_child_holding(common, access)) <
                       node_index(node_child_holding(common, barrier));
    }
    return is_before[0] != is_before[1];
}

// By the letter a local fence does not order global memory, but kernels rely on it all the same.
static bool orders_anything(Dependences *dependences, const Accesses *accesses,
                            const Node *barrier) {
    FOR_EACH (store, accesses)
        for (size_t i = 0; store->writes && i < accesses->count; i++) {
            const Access *other = &accesses->items[i];
            if (may_straddle(barrier, store->node, other->node) &&
                dependence_across_items(dependences, store, other).verdict != DEPENDENCE_NONE)
                return true;
        }
    return false;
}

static void remove_idle_barriers(PassRun *run) {
    Context *cx = run->cx;
    const Node *body = run->function->children[FUNCTION_BODY];
    const Effects ordered =
        EFFECT_ATOMIC | EFFECT_VOLATILE | EFFECT_FENCE | EFFECT_COLLECTIVE | EFFECT_UNKNOWN;
    const Accesses all = accesses_of(cx, body);
    Accesses shared = {0};
    FOR_EACH (access, &all)
        if (access->space != SPACE_PRIVATE && access->space != SPACE_CONSTANT)
            VECTOR_PUSH(cx, &shared, *access);
    if ((effects_of(body) & ordered) || shared.count > MAX_ACCESSES ||
        !symbol_is_entry_point(run->function->symbol))
        return;
    Dependences *dependences = dependences_create(cx, run->settings, body, TEST_NEVER);
    Nodes idle = {0};
    FOR_EACH_NODE (node, body)
        if (is_local_barrier(node) && pass_may_edit(run, node) &&
            !orders_anything(dependences, &shared, node))
            VECTOR_PUSH(cx, &idle, node);
    FOR_EACH (barrier, &idle) {
        pass_applied(run, *barrier, "removed a barrier that no longer guards anything");
        edit_remove(cx, *barrier);
    }
}

static void run_privatize(PassRun *run) {
    LocalObjects objects = local_objects(run->cx, run->function, NULL);
    const EditMark mark = edit_mark(run->cx);
    int64_t taken = 0;
    FOR_EACH (object, &objects) {
        Symbol *array = object->symbol;
        if (!pass_selects(run, array->declaration))
            continue;
        if (array->kind == SYMBOL_PARAMETER) {
            pass_declined(run, array->declaration,
                          "'%s' cannot become private, since only the host knows its size",
                          array->name->text);
            continue;
        }
        Ownership owned = ownership_analyze(run->cx, array);
        if (!check_array(run, array, &owned, taken))
            continue;
        make_private(run, array, &owned);
        pass_refresh(run);
        taken += owned.bytes;
    }
    if (!taken)
        return;
    remove_idle_barriers(run);
    // Its stores keep LLVM from merging the tests around them, which PoCL may not survive.
    if (!step_integer(run->step, "barriers") && !run->settings->assume_no_pocl &&
        (effects_of(run->function) & EFFECT_BARRIER)) {
        edit_undo(run->cx, mark);
        pass_refresh(run);
        pass_declined(run, run->function,
                      "barriers would remain, among which PoCL may get a private value wrong; "
                      "%s",
                      REMARK_UNLESS_NO_POCL);
    }
}

const Pass pass_privatize = {
    .name = "privatize",
    .summary = "makes unshared local memory private",
    .run = run_privatize,
    .flags = PASS_KERNELS_ONLY,
    .keys = {{"spill", "whether to take arrays that would not fit a GPU's registers", KEY_INTEGER,
              0, 1, 1},
             {"barriers", "whether barriers may remain, where PoCL may build the output",
              KEY_INTEGER, 0, 1, 1}},
};
