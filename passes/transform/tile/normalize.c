// Rewrites that keep a kernel's meaning, and leave each index and pointer a function of the ids and
// the counters, which any work-item can then compute for any other:
//
//     int k;                              __global float *src2 = src + y * w;
//     src += y * w;                 ->    for (int k = 0; k < w; k++) {
//     for (k = 0; k < w; k++)                 __global float *src3 = src2 + k;
//         sum += *src++;                      sum += *src3;
//                                         }
#include "passes/rewrite/canonical.h"
#include "passes/transform/inline/inline.h"
#include "passes/transform/inline/queries.h"
#include "passes/transform/tile/scopes.h"

// Each edit has the kernel typed again, so the time is quadratic in this.
enum { LARGEST_KERNEL = 4000 };

static Node *body_of(const PassRun *run) {
    return run->function->children[FUNCTION_BODY];
}

// ---- Check ----

static const char *obstacle_of(Context *cx, const Node *node) {
    const Effects effects = effects_of_node(node);
    const Effects shared = EFFECTS_SYNCHRONIZE | EFFECT_VOLATILE;
    if (effects & shared)
        return string_format(cx, "the work-items may not be independent: this is %s",
                             effects_describe(effects & shared));
    if (effects & (EFFECT_LOCAL_ID | EFFECT_GROUP))
        return "the kernel already works in groups of its own";
    if (effects & (EFFECT_GOTO | EFFECT_LABEL))
        return "the kernel uses goto";
    if (effects & EFFECT_STRAY)
        return "this accesses memory through something other than a kernel argument";
    if (node->kind == NODE_MEMBERS ||
        (node->kind == NODE_VARIABLE && node->symbol->kind != SYMBOL_VARIABLE))
        return "the kernel declares a type or a function; move that to file scope";
    if (node->kind == NODE_COMPOUND_LITERAL || node->kind == NODE_BLOCK_VALUE)
        return "a compound literal or statement expression cannot be moved";
    return NULL;
}

static bool check_size(PassRun *run) {
    return node_size(run->function) <= LARGEST_KERNEL ||
           pass_declined(run, run->function, "the kernel is too long to be reshaped");
}

static bool check_kernel(PassRun *run) {
    if (node_attribute(run->function, "reqd_work_group_size") ||
        function_prototype_attribute(run->function, "reqd_work_group_size"))
        return pass_declined(run, run->function, "reqd_work_group_size fixes the kernel's groups");
    if (!check_size(run) || !scopes_check_builtins(run))
        return false;
    FOR_EACH_NODE (node, body_of(run)) {
        const char *obstacle = obstacle_of(run->cx, node);
        if (obstacle)
            return pass_declined(run, node, "%s", obstacle);
    }
    return true;
}

// ---- Assignments ----

// What an assignment or increment stores.
static Node *stored_value(Context *cx, const Node *write) {
    Node *target = write->children[LEFT];
    if (write->kind != NODE_ASSIGN)
        return build_binary(cx, write->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT, target,
                            build_int(cx, 1));
    return write->op == OP_NONE ? write->children[RIGHT]
                                : build_binary(cx, write->op, target, write->children[RIGHT]);
}

// The uses of a variable that follow a statement which uses it; false if a loop leads from the
// statement back to another.
static bool uses_after(Context *cx, const Symbol *variable, const Node *statement, Nodes *result) {
    *result = (Nodes){0};
    FOR_EACH (use, &variable->uses) {
        if (node_contains(statement, *use))
            result->count = 0;
        else
            VECTOR_PUSH(cx, result, *use);
    }
    const Node *loop = node_enclosing_loop(statement);
    return !loop || node_contains(loop_body(loop), variable->declaration);
}

// Single assignment: a statement that assigns a variable declares another for the code after it.
static bool rename_assignment(PassRun *run, Node *statement) {
    Context *cx = run->cx;
    const Node *write = node_strip(statement->children[OPERAND]);
    if (!expression_is_assignment(write) || statement->parent->kind != NODE_BLOCK ||
        node_enclosing(statement, NODE_SWITCH))
        return false;
    const Symbol *variable = expression_symbol(write->children[LEFT]);
    Nodes later;
    if (!scopes_is_plain_index(variable) || !uses_after(cx, variable, statement, &later) ||
        (write->kind == NODE_ASSIGN &&
         effects_of(write->children[RIGHT]) & (EFFECTS_SIDE | EFFECTS_READ)))
        return false;
    FOR_EACH (use, &later)
        if (!node_contains(statement->parent, *use))
            return false;
    Node *value = stored_value(cx, write);
    const bool is_first = variable->kind == SYMBOL_VARIABLE &&
                          variable->uses.count == later.count + 1 &&
                          !effects_mentions(value, variable) &&
                          !variable->declaration->children[VARIABLE_INITIALIZER];
    Name *name = is_first ? variable->name : scopes_next_name(run, variable);
    if (is_first)
        edit_remove(cx, variable->declaration);
    FOR_EACH (use, &later)
        edit_replace(cx, *use, build_name(cx, name, variable->type));
    edit_replace(cx, statement,
                 build_declaration(cx, type_unqualified(cx, variable->type), name, value));
    return true;
}

// The one write to the variable in the loop, if it adds an invariant amount on every trip.
static Node *sole_update(Context *cx, const CountedLoop *counted, const Symbol *variable) {
    Node *update = NULL;
    FOR_EACH (use, &variable->uses) {
        if (!node_contains(counted->loop, *use) || !(effects_use(*use) & USE_WRITE))
            continue;
        if (update)
            return NULL;
        update = node_user(*use);
    }
    if (!update || !node_contains(counted->body, update) ||
        node_enclosing_loop(update) != counted->loop ||
        !loop_always_reaches(cx, counted->body, update))
        return NULL;
    if (update->kind != NODE_ASSIGN)
        return update;
    const Node *amount = update->children[RIGHT];
    return (update->op == OP_ADD || update->op == OP_SUBTRACT) && type_is_integer(amount->type) &&
                   effects_is_invariant(amount, counted->loop) &&
                   effects_names_reach(cx, amount, counted->body)
               ? update
               : NULL;
}

// An integer is computed as unsigned, since the product may overflow where no sum did.
static Node *closed_form(Context *cx, const CountedLoop *counted, Symbol *variable,
                         const Node *update) {
    const bool is_pointer = variable->type->kind == TYPE_POINTER;
    const Type *type =
        type_integer(is_pointer || type_bits(variable->type) > 32 ? 64 : 32, is_pointer);
    Node *distance = build_reference(cx, counted->counter.variable);
    int64_t start;
    const bool is_from_zero = constant_integer(counted->counter.start, &start) && start == 0;
    if (!is_from_zero || update->kind == NODE_ASSIGN || !is_pointer)
        distance = build_conversion(cx, type, distance);
    if (!is_from_zero)
        distance =
            build_binary(cx, OP_SUBTRACT, distance,
                         build_conversion(cx, type_unqualified(cx, counted->counter.variable->type),
                                          counted->counter.start));
    if (update->kind == NODE_ASSIGN)
        distance = build_binary(cx, OP_MULTIPLY, distance, update->children[RIGHT]);
    const bool adds = update->op == OP_ADD || update->op == OP_INCREMENT;
    return build_binary(cx, adds ? OP_ADD : OP_SUBTRACT, build_reference(cx, variable), distance);
}

// Induction variable substitution: each trip starts from the value that the counter implies.
static bool substitute_induction(PassRun *run, const CountedLoop *counted, Symbol *variable) {
    Context *cx = run->cx;
    Nodes later, inside = {0};
    if (!scopes_is_plain_index(variable) || node_contains(counted->loop, variable->declaration) ||
        !uses_after(cx, variable, counted->loop, &later) || later.count)
        return false;
    Node *update = sole_update(cx, counted, variable);
    FOR_EACH (use, &variable->uses) {
        if (node_contains(counted->body, *use))
            VECTOR_PUSH(cx, &inside, *use);
        else if (node_contains(counted->loop, *use))
            return false;
    }
    if (!update)
        return false;
    Name *name = scopes_next_name(run, variable);
    Node *current = build_declaration(cx, type_unqualified(cx, variable->type), name,
                                      closed_form(cx, counted, variable, update));
    if (inside.count == 1 && update->kind == NODE_POSTFIX)
        inside.items[0] = update; // nothing reads the sum
    FOR_EACH (use, &inside)
        edit_replace(cx, *use, build_name(cx, name, variable->type));
    scopes_begin_trips_with(cx, counted->loop, current);
    return true;
}

static bool substitute_an_induction(PassRun *run, Node *loop) {
    CountedLoop counted;
    if (trips_analyze(run->cx, loop, &counted) || counted.counter.stride != 1 ||
        !effects_is_invariant(counted.counter.start, loop))
        return false;
    FOR_EACH_NODE (node, counted.body)
        if (expression_is_assignment(node) &&
            substitute_induction(run, &counted, expression_symbol(node->children[LEFT])))
            return true;
    return false;
}

static bool remove_an_assignment(PassRun *run) {
    FOR_EACH_NODE (node, body_of(run))
        if ((node->kind == NODE_EXPRESSION && rename_assignment(run, node)) ||
            (node->kind == NODE_FOR && substitute_an_induction(run, node)))
            return true;
    return false;
}

// ---- The kernel ----

static void nest_continues(PassRun *run) {
    const Nodes loops = node_collect_backward(run->cx, body_of(run), NODE_FOR);
    FOR_EACH (loop, &loops)
        if (!node_enclosing(*loop, NODE_SWITCH))
            canonical_nest_jumps(run->cx, loop_body(*loop), NODE_CONTINUE);
    pass_refresh(run);
}

static bool check_parameters(PassRun *run) {
    const Nodes parameters = function_parameters(run->cx, run->function);
    FOR_EACH (parameter, &parameters)
        if (symbol_may_change((*parameter)->symbol))
            return pass_declined(run, *parameter,
                                 "the argument '%s' is changed in a way that cannot be followed",
                                 (*parameter)->name->text);
    return true;
}

bool nest_normalize(PassRun *run) {
    if (!check_size(run) || !queries_expose(run))
        return false;
    queries_restore_global_ids(run);
    // A helper's accesses can be tiled only in the kernel.
    inline_calls_with(run, EFFECT_READS_GLOBAL | EFFECT_WRITES_GLOBAL, LARGEST_KERNEL);
    if (!check_kernel(run))
        return false;
    canonical_loop_heads(run);
    nest_continues(run);
    scopes_flatten(run);
    nest_infer_spaces(run);
    if (!pass_require_spaces(run))
        return false;
    while (remove_an_assignment(run))
        pass_refresh(run);
    nest_rebase_loops(run);
    return check_parameters(run);
}
