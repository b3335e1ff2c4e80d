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
//  - it fences local memory only, and no local access is left on one side of it;
//  - nothing else could lean on the order that it imposes: no atomic, volatile or collective
//    operation, no global buffer that is written and also used elsewhere.
#include "frontend/support/map.h"
#include "passes/analysis/access.h"
#include "passes/analysis/local.h"
#include "passes/analysis/ownership.h"
#include "passes/framework/pass.h"

// ---- Arrays ----

static bool check_array(PassRun *run, const Symbol *array, const Ownership *owned) {
    const char *name = array->name->text;
    if (owned->obstacle)
        return pass_declined(run, owned->obstacle_at, "'%s' %s%s", name, owned->obstacle,
                             owned->lacks_only_group ? "; reqd_work_group_size could tell" : "");
    FOR_EACH (use, &owned->uses)
        if (!pass_may_edit(run, use->element))
            return pass_declined(run, use->element, "'%s' is used in code that may not be changed",
                                 name);
    if (run->settings->target->kind != TARGET_GPU || ownership_fits_registers(run->cx, owned))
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
    const Node *call = statement->kind == NODE_EXPRESSION ? statement->children[OPERAND] : NULL;
    if (!call || !call_is(call, "barrier"))
        return false;
    const Node *flags = node_strip(node_strip(call)->children[1]);
    return flags->kind == NODE_NAME && name_is(flags->name, "CLK_LOCAL_MEM_FENCE");
}

// By the letter a local fence does not order global memory, but kernels rely on it all the same.
static bool may_communicate_globally(Context *cx, const Node *body) {
    Accesses accesses = accesses_of(cx, body);
    Map first_use = {0};
    FOR_EACH (access, &accesses) {
        if (access->space != SPACE_GLOBAL && access->space != SPACE_GENERIC)
            continue;
        const Access *first = map_get(&first_use, access->address.root);
        if (!access->address.root || (first && (first->writes || access->writes)))
            return true;
        for (const Node *outer = access->node; access->writes && outer; outer = outer->parent)
            if (node_is_loop(outer) && (effects_of(outer) & EFFECT_BARRIER))
                return true;
        if (!first)
            map_put(cx, &first_use, access->address.root, access);
    }
    return false;
}

static void remove_idle_barriers(PassRun *run) {
    Context *cx = run->cx;
    const Node *body = run->function->children[FUNCTION_BODY];
    Effects ordered =
        EFFECT_ATOMIC | EFFECT_VOLATILE | EFFECT_FENCE | EFFECT_COLLECTIVE | EFFECT_UNKNOWN;
    if ((effects_of(body) & ordered) || may_communicate_globally(cx, body))
        return;
    uint32_t first = body->count, last = 0; // of the statements that still use local memory
    FOR_EACH_CHILD (statement, body)
        if (effects_of(statement) & (EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL)) {
            last = node_index(statement);
            first = last < first ? last : first;
        }
    Nodes idle = {0};
    FOR_EACH_CHILD (statement, body) {
        if (node_index(statement) >= first && node_index(statement) <= last)
            continue;
        FOR_EACH_NODE (node, statement)
            if (is_local_barrier(node) && pass_may_edit(run, node))
                VECTOR_PUSH(cx, &idle, node);
    }
    FOR_EACH (barrier, &idle) {
        pass_applied(run, *barrier, "removed a barrier that no longer guards anything");
        edit_remove(cx, *barrier);
    }
}

static void run_privatize(PassRun *run) {
    LocalObjects objects = local_objects(run->cx, run->function, NULL);
    bool has_changed = false;
    FOR_EACH (object, &objects) {
        Symbol *array = object->symbol;
        if (!pass_selects(run, array->declaration))
            continue;
        if (array->kind == SYMBOL_PARAMETER) {
            pass_declined(run, array->declaration, "only the host knows the size of '%s'",
                          array->name->text);
            continue;
        }
        Ownership owned = ownership_analyze(run->cx, array);
        if (!check_array(run, array, &owned))
            continue;
        make_private(run, array, &owned);
        pass_refresh(run);
        has_changed = true;
    }
    if (has_changed)
        remove_idle_barriers(run);
}

const Pass pass_privatize = {
    .name = "privatize",
    .summary = "makes unshared local memory private",
    .run = run_privatize,
    .flags = PASS_KERNELS_ONLY,
    .keys = {{"spill", "whether to take arrays that would not fit a GPU's registers", KEY_INTEGER,
              0, 1, 1}},
};
