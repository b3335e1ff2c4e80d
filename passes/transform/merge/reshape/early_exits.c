// A return that only some work-items take before a barrier is undefined in OpenCL, but common, and
// GPUs let the others go on. So does the merged kernel: the items that left sit the rest out.
//
//     if (x >= n)                      const bool has_left = x >= n;
//         return;                      bool is_needed = false;
//     tile[lx] = in[x];                if (!has_left) is_needed = true;    // one for all items
//     barrier(...);                    if (!is_needed) return;
//                                      if (!has_left) tile[lx] = in[x];
//                                      barrier(...);
//
// What is the same for all items needs no guard, since one of them is still there. That is no
// variable assigned past the return: the shape takes those to differ.
#include "passes/transform/merge/analysis/shape.h"

typedef struct EarlyExit {
    Context *cx;
    Shape *shape;
    Node *has_left;
} EarlyExit;

static Node *unless_left(const EarlyExit *early_exit, Node *statement) {
    return quote_statement(early_exit->cx, "if (!$1) $2", early_exit->has_left, statement);
}

static bool guard_declaration(const EarlyExit *early_exit, Node *declaration) {
    Context *cx = early_exit->cx;
    const Node *variable = statement_variable(declaration);
    if (!(effects_of(declaration) & (EFFECTS_SIDE | EFFECTS_READ | EFFECT_MAY_TRAP)))
        return true;
    if (!variable || !type_is_arithmetic(type_lane(variable->type)) ||
        !node_is_expression(variable->children[VARIABLE_INITIALIZER]))
        return false;
    const Type *type = type_qualified(cx, variable->type, SPACE_PRIVATE, false);
    Node *assignment = quote_statement(cx, "$1 = $2;", build_name(cx, variable->name, type),
                                       variable->children[VARIABLE_INITIALIZER]);
    edit_insert_after(cx, declaration, unless_left(early_exit, assignment));
    // The items that have left still run the declarations that read it.
    edit_replace(cx, declaration, build_declaration(cx, type, variable->name, build_int(cx, 0)));
    return true;
}

// An item that has left no longer keeps its variables up to date, so it cannot speak for the rest.
static bool has_common_head(const EarlyExit *early_exit, const Node *statement) {
    FOR_EACH_CHILD (child, statement) {
        const bool is_head = !node_is_statement(child) ||
                             (statement->kind == NODE_FOR && node_index(child) == FOR_INIT);
        if (is_head && shape_varies(early_exit->shape, child))
            return false;
    }
    return true;
}

static bool guard_statements(const EarlyExit *early_exit, const Nodes *statements) {
    FOR_EACH (statement, statements) {
        if (!shape_varies(early_exit->shape, *statement))
            continue;
        if (effects_of(*statement) & EFFECTS_MEETING) {
            const Nodes bodies = statement_bodies(early_exit->cx, *statement);
            if (!bodies.count || !has_common_head(early_exit, *statement))
                return false;
            FOR_EACH (body, &bodies) {
                const Nodes inner = statement_list(early_exit->cx, *body);
                if (!guard_statements(early_exit, &inner))
                    return false;
            }
        } else if ((*statement)->kind != NODE_DECLARATION) {
            edit_replace(early_exit->cx, *statement, unless_left(early_exit, *statement));
        } else if (!guard_declaration(early_exit, *statement)) {
            return false;
        }
    }
    return true;
}

static bool is_early_exit(const Shape *shape, const Node *statement) {
    if (statement->kind != NODE_IF || statement->children[IF_ELSE] ||
        !shape_varies(shape, statement->children[IF_CONDITION]))
        return false;
    const Node *jump = statement_final(statement->children[IF_THEN]);
    return jump->kind == NODE_RETURN && !jump->children[OPERAND] &&
           !(effects_of(statement) & EFFECTS_MEETING);
}

static bool rewrite_early_exit(Merge *merge, Shape *shape, Node *branch) {
    Context *cx = merge->cx;
    const Type *boolean = type_basic(TYPE_BOOL);
    Name *left = pass_fresh_name(merge->run, "has_left");
    Name *needed = pass_fresh_name(merge->run, "is_needed");
    const EarlyExit early_exit = {cx, shape, build_name(cx, left, boolean)};
    Nodes rest = {0};
    for (uint32_t i = node_index(branch) + 1; i < branch->parent->count; i++)
        VECTOR_PUSH(cx, &rest, branch->parent->children[i]);
    if (!guard_statements(&early_exit, &rest))
        return false;
    const Type *constant = type_qualified(cx, boolean, SPACE_PRIVATE, true);
    edit_insert_before(cx, branch,
                       build_declaration(cx, constant, left, branch->children[IF_CONDITION]));
    Node *is_needed = build_name(cx, needed, boolean);
    Node *last =
        edit_insert_after(cx, branch, build_declaration(cx, boolean, needed, build_int(cx, 0)));
    statement_variable(last)->flags |= NODE_UNIFORM;
    last = edit_insert_after(cx, last,
                             unless_left(&early_exit, quote_statement(cx, "$1 = 1;", is_needed)));
    last->flags |= NODE_FALLBACK;
    edit_insert_after(cx, last, quote_statement(cx, "if (!$1) return;", is_needed));
    edit_set_child(cx, branch, IF_CONDITION, early_exit.has_left);
    edit_remove(cx, statement_final(branch->children[IF_THEN]));
    if (branch->children[IF_THEN]->count == 0)
        edit_remove(cx, branch);
    return true;
}

void merge_early_exits(Merge *merge) {
    if (!merge->has_meetings)
        return;
    const EditMark mark = edit_mark(merge->cx);
    const Node *body = merge_body(merge);
    Shape *shape = shape_analyze(merge, merge->merged);
    Node *early_exit = NULL;
    bool precedes_meeting = false;
    FOR_EACH_CHILD (statement, body) {
        precedes_meeting |= early_exit && (effects_of(statement) & EFFECTS_MEETING);
        if (!early_exit && is_early_exit(shape, statement))
            early_exit = statement;
    }
    if (precedes_meeting && !rewrite_early_exit(merge, shape, early_exit))
        edit_undo(merge->cx, mark);
    pass_refresh(merge->run);
}
