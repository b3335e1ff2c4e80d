#include "passes/rewrite/unrestrict.h"

#include "passes/analysis/read_cache.h"

static void comment_on_body(PassRun *run, const char *text) {
    FOR_EACH_CHILD (statement, run->function->children[FUNCTION_BODY])
        if (!statement->comment) {
            edit_comment(run->cx, statement, text);
            return;
        }
}

static bool is_plain_pointer(const Node *declarator) {
    return node_is(declarator, NODE_DECLARED_POINTER) &&
           node_is(declarator->children[POINTER_INNER], NODE_DECLARED_NAME);
}

static void set_restrict(Context *cx, Node *parameter, bool is_restrict) {
    Type *type = type_copy(cx, parameter->symbol->type);
    type->is_restrict = is_restrict;
    type->alias = NULL; // a typedef may hold the qualifier
    Node *respelled = build_parameter(cx, type, parameter->name);
    Node *old = parameter->children[DECLARATOR], *new = respelled->children[DECLARATOR];
    if (is_plain_pointer(old) && is_plain_pointer(new))
        edit_replace(cx, old, new);
    else
        edit_replace(cx, parameter, respelled);
}

void unrestrict_parameter(Context *cx, Node *parameter) {
    set_restrict(cx, parameter, false);
}

static void run_unrestrict(PassRun *run) {
    Context *cx = run->cx;
    const CacheHazard hazard = read_cache_hazard(cx, run->settings, run->function);
    Strings names = {0};
    FOR_EACH (parameter, &hazard.parameters) {
        VECTOR_PUSH(cx, &names, (*parameter)->name->text);
        unrestrict_parameter(cx, *parameter);
    }
    if (hazard.heir) {
        pass_applied(run, hazard.heir, "'%s' is now restrict, as all the other buffers were",
                     hazard.heir->name->text);
        set_restrict(cx, hazard.heir, true);
    }
    const char *list = string_join(cx, &names, ", ");
    pass_applied(run, run->function,
                 "'restrict' is left off %s: with it, NVIDIA's compiler may send loads of what the "
                 "kernel writes through its read-only cache",
                 list);
    comment_on_body(
        run,
        string_format(cx, "Still restrict, though NVIDIA's compiler must not know: %s.", list));
}

static bool has_hazard(Context *cx, const Settings *settings, const Node *function) {
    return read_cache_hazard(cx, settings, function).parameters.count > 0;
}

const Workaround workaround_unrestrict = {
    .pass = {.name = "unrestrict", .run = run_unrestrict},
    .is_needed = has_hazard,
    .is_exposed = read_cache_may_miss,
    .ailment = "has to keep its 'restrict', with which NVIDIA's compiler may get a rewrite wrong",
};
