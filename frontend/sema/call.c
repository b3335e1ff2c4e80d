// Typing calls, and what passes ask about them.
#include "frontend/sema/checker.h"
#include "frontend/sema/form.h"

static bool takes_exactly(Context *cx, const Type *function, const Node *call) {
    if (function->length != call->count - 1)
        return false;
    for (uint32_t i = 1; i < call->count; i++)
        if (!type_equal(function->parameters[i - 1], type_decayed(cx, call->children[i]->type)))
            return false;
    return true;
}

// Overloads are not ranked. The result is known if one fits exactly, or if all give the same.
static const Type *overloaded_result(Sema *s, const Node *call, Name *name) {
    const Type *shared = NULL;
    bool all_agree = !scope_predeclared(s, name);
    for (Binding *binding = scope_visible(s, name->binding, NAMESPACE_ORDINARY);
         binding && binding->declaration && binding->symbol->kind == SYMBOL_FUNCTION;
         binding = scope_visible(s, binding->outer, NAMESPACE_ORDINARY)) {
        const Type *function = binding->declaration->type;
        if (takes_exactly(s->cx, function, call))
            return function->element;
        all_agree &= !shared || type_equal(shared, function->element);
        shared = function->element;
    }
    return shared && all_agree ? shared : type_basic(TYPE_UNKNOWN);
}

const Type *check_call(Sema *s, Node *call) {
    const Type *function = check_callee(s, call->children[0]);
    const uint32_t count = call->count - 1;
    for (uint32_t i = 1; i <= count; i++)
        check_value(s, call->children[i]);
    const Symbol *callee = expression_symbol(call->children[0]);
    if (callee && callee->builtin)
        return check_builtin_call(s, call, callee->builtin);
    if (callee && symbol_is_overloaded(callee))
        return type_unqualified(s->cx, overloaded_result(s, call, callee->name));
    if (function->kind == TYPE_UNKNOWN)
        return type_basic(TYPE_UNKNOWN);
    if (function->kind != TYPE_FUNCTION)
        sema_fail(s, call, "a value of type '%s' cannot be called", sema_spell(s, function));
    if (function->length >= 0 && function->length != count)
        sema_fail(s, call, "this function takes %s, not %u",
                  string_count(s->cx, function->length, "argument"), count);
    for (int64_t i = 0; i < function->length; i++)
        check_conversion(s, call->children[i + 1], function->parameters[i]);
    return type_unqualified(s->cx, function->element);
}

const Builtin *call_builtin(const Node *node) {
    node = node_strip(node);
    const Symbol *callee = node_is(node, NODE_CALL) ? expression_symbol(node->children[0]) : NULL;
    return callee ? callee->builtin : NULL;
}

const char *call_name(const Node *call) {
    const Node *callee = node_strip(node_strip(call)->children[0]);
    return callee->kind == NODE_NAME ? callee->name->text : "";
}

bool call_is(const Node *node, const char *builtin_name) {
    return call_builtin(node) && strcmp(call_name(node), builtin_name) == 0;
}

Node *statement_call(const Node *statement, const char *builtin_name) {
    Node *call = node_is(statement, NODE_EXPRESSION) ? statement->children[OPERAND] : NULL;
    return call && call_is(call, builtin_name) ? node_strip(call) : NULL;
}

const Type *call_parameter_type(Context *cx, const Node *call, uint32_t argument) {
    call = node_strip(call);
    if (call_builtin(call))
        return builtin_parameter_type(cx, call, argument);
    const Type *function = call->children[0]->type;
    const Symbol *callee = expression_symbol(call->children[0]);
    if (function->kind != TYPE_FUNCTION || argument >= function->length ||
        (callee && symbol_is_overloaded(callee)))
        return type_basic(TYPE_UNKNOWN);
    return type_unqualified(cx, function->parameters[argument]);
}
