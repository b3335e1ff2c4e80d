// Carries constants into a helper: a parameter is known if every call gives it the same number.
// That takes seeing every call under any options, so the helper must be static, and no macro,
// header or skipped branch may mention it.
#include "passes/transform/fold/folder.h"

static bool text_mentions(const Source *source, Location begin, Location end, const Name *name) {
    for (Location at = begin; at + name->length <= end; at++)
        if (memcmp(source->bytes + (at - source->base), name->text, name->length) == 0)
            return true;
    return false;
}

static bool has_hidden_mention(const Context *cx, const Name *name) {
    FOR_EACH (directive, &cx->tokens->directives)
        if (text_mentions(cx->tokens->main, directive->begin, directive->resume, name))
            return true;
    FOR_EACH (source, &cx->sources)
        if (*source != cx->tokens->main && strstr((*source)->bytes, name->text))
            return true;
    return false;
}

// False if the helper is mentioned other than by a call.
static bool collect_calls(Context *cx, const Node *helper, Nodes *calls) {
    FOR_EACH_NODE (node, cx->unit) {
        if (node->kind == NODE_OPAQUE)
            return false;
        if (node->kind != NODE_NAME || node->name != helper->name)
            continue;
        Node *call = node_user(node);
        if (call->kind != NODE_CALL || call_definition(call) != helper)
            return false;
        VECTOR_PUSH(cx, calls, call);
    }
    return calls->count > 0;
}

// A macro could stand for another number in another build.
static bool is_plain_number(const Context *cx, const Node *argument) {
    FOR_EACH_NODE (node, argument) {
        const bool is_plain =
            (node->flags & NODE_FRESH) || !token_outer_site(cx->tokens, node->span.first);
        if (!is_plain || (node->kind != NODE_NUMBER && !node_is_unary(node, OP_NEGATE)))
            return false;
    }
    return true;
}

static const Node *common_argument(const Context *cx, const Nodes *calls, uint32_t index) {
    const Node *common = calls->items[0]->children[index];
    FOR_EACH (call, calls) {
        const Node *argument = (*call)->children[index];
        if (!is_plain_number(cx, argument) || !node_equal(argument, common))
            return NULL;
    }
    return common;
}

// The calls in an original that is put back beside its rewrite are no longer in the tree.
static bool may_restore_kernel(const PassRun *run) {
    FOR_EACH_CHILD (function, run->cx->unit)
        if (function->kind == NODE_FUNCTION && function->symbol->is_kernel &&
            spelling_is_touched(function))
            return run->settings->relaunch == RELAUNCH_ADD;
    return false;
}

static bool sees_every_call(Folder *folder, const Node *parameter) {
    const Node *helper = folder->run->function;
    const char *obstacle = NULL;
    if (!node_has_keyword(helper, "static"))
        obstacle = "other files may call the function; declaring it static would allow it";
    else if (has_hidden_mention(folder->cx, helper->name))
        obstacle = "a macro, a header or a skipped branch may call the function too";
    else if (may_restore_kernel(folder->run))
        obstacle = "the original of a rewritten kernel may call the function too";
    if (obstacle && pass_selects(folder->run, parameter))
        pass_declined(folder->run, parameter, "every call here gives '%s' the same value, but %s",
                      parameter->name->text, obstacle);
    return !obstacle;
}

static bool is_candidate(const Symbol *parameter) {
    return parameter && type_is_arithmetic(parameter->type) && parameter->uses.count > 0 &&
           !symbol_may_change(parameter) && !parameter->type->is_volatile;
}

void fold_learn_parameters(Folder *folder) {
    Context *cx = folder->cx;
    const Node *helper = folder->run->function;
    const Node *declarator = function_declarator(helper);
    Nodes calls = {0};
    for (uint32_t i = 1; i < declarator->count && !helper->symbol->is_kernel; i++) {
        const Symbol *parameter = declarator->children[i]->symbol;
        if (!is_candidate(parameter))
            continue;
        if (calls.count == 0 && !collect_calls(cx, helper, &calls))
            return;
        const Node *argument = common_argument(cx, &calls, i);
        Constant constant;
        if (argument && fold_evaluate_as(folder, argument, parameter->type, false, &constant) &&
            sees_every_call(folder, declarator->children[i]))
            map_put(cx, &folder->facts, parameter, facts_create(cx, &constant, parameter->type));
    }
}
