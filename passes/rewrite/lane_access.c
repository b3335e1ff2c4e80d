// Compilers define these built-ins by the same accesses, and join them again where that pays.
#include "passes/rewrite/lane_access.h"

#include "frontend/sema/constant.h"
#include "frontend/syntax/quote.h"
#include "frontend/tree/build.h"
#include "frontend/tree/edit.h"
#include "passes/analysis/effects.h"
#include "passes/rewrite/simd.h"

enum { GENERIC_ONLY_STANDARD = 200 };

// Both built-ins end in an offset and a pointer. Passes give no offset.
static bool is_expanded(Context *cx, const Node *call, const char *stem, const Node *vector) {
    if (!(call->flags & NODE_FRESH) || !call_builtin(call) ||
        !call_is(call, string_format(cx, "%s%d", stem, type_width(vector->type))))
        return false;
    const Node *pointer = call->children[call->count - 1];
    const AddressSpace space = pointer->type->element->space;
    int64_t offset;
    return (space == SPACE_GLOBAL || space == SPACE_LOCAL) && effects_is_pure(pointer) &&
           constant_integer(call->children[call->count - 2], &offset) && offset == 0;
}

static void expand_load(Context *cx, Node *call) {
    Strings cells = {0};
    for (int lane = 0; lane < type_width(call->type); lane++)
        VECTOR_PUSH(cx, &cells, string_format(cx, "$2[%d]", lane));
    const char *pattern = string_format(cx, "($1)(%s)", string_join(cx, &cells, ", "));
    edit_replace(cx, call,
                 quote_expression(cx, pattern, build_type(cx, call->type), call->children[2]));
}

// The value and the address may read the cells, so both are worked out first.
static void expand_store(PassRun *run, Node *statement) {
    Context *cx = run->cx;
    const Node *call = statement->children[OPERAND];
    Node *value = call->children[1], *pointer = call->children[3];
    Node *lanes = build_name(cx, pass_fresh_name(run, "lanes"), type_unqualified(cx, value->type));
    Node *cells =
        build_name(cx, pass_fresh_name(run, "cells"), type_pointer(cx, pointer->type->element));
    Nodes statements = {0};
    VECTOR_PUSH(cx, &statements, build_declaration(cx, lanes->type, lanes->name, value));
    VECTOR_PUSH(cx, &statements, build_declaration(cx, cells->type, cells->name, pointer));
    for (int lane = 0; lane < type_width(lanes->type); lane++)
        VECTOR_PUSH(cx, &statements,
                    quote_statement(cx, "$1[$2] = $3;", cells, build_int(cx, lane),
                                    simd_lanes(cx, lanes, lane, 1)));
    edit_replace(cx, statement, build_block(cx, &statements));
}

void lane_access_expand(PassRun *run) {
    Context *cx = run->cx;
    if (options_standard(cx->options) != GENERIC_ONLY_STANDARD)
        return;
    pass_refresh(run);
    const EditMark mark = edit_mark(cx);
    const Nodes calls = node_collect_backward(cx, run->function, NODE_CALL);
    FOR_EACH (each, &calls) {
        Node *call = *each;
        if (is_expanded(cx, call, "vload", call))
            expand_load(cx, call);
        else if (call->count > 1 && call->parent->kind == NODE_EXPRESSION &&
                 is_expanded(cx, call, "vstore", call->children[1]))
            expand_store(run, call->parent);
    }
    if (!edit_changed_since(cx, mark))
        return;
    pass_leave_note(run);
    pass_refresh(run);
}
