// What rules merging out.
#include <string.h>

#include "passes/rewrite/version.h"
#include "passes/transform/merge/analysis/shape.h"

// Whether an atomic only looks, or tries for one fixed value, as the taker of a lock does.
static bool is_poll(const Node *atomic) {
    const char *name = call_name(atomic);
    int64_t operand = 0;
    const bool is_constant = atomic->count > 2 && constant_integer(atomic->children[2], &operand);
    if (strstr(name, "xchg") || strstr(name, "exchange"))
        return is_constant;
    return (is_constant && operand == 0) || strstr(name, "test_and_set");
}

// Whether a loop may be waiting for another work-item, which would now never get its turn. One that
// counts does not, and neither does one that retries a compare-and-swap of what it has read.
static bool may_wait(const Node *loop) {
    bool retries = false;
    bool looks = false;
    if (loop->kind == NODE_FOR && loop->children[FOR_STEP] && loop_condition(loop) &&
        !(effects_of(loop_condition(loop)) & (EFFECT_ATOMIC | EFFECT_VOLATILE)))
        return false;
    FOR_EACH_NODE (node, loop) {
        const Builtin *builtin = node->kind == NODE_CALL ? call_builtin(node) : NULL;
        const char *atomic = builtin && builtin->family == BUILTIN_ATOMIC ? call_name(node) : "";
        const bool swaps = strstr(atomic, "cmpxchg") || strstr(atomic, "compare_exchange");
        const bool polls = *atomic && is_poll(node);
        if (swaps && polls)
            return true;
        retries |= swaps;
        looks |= polls || strstr(atomic, "load") ||
                 (node->kind != NODE_CALL && (effects_of_node(node) & EFFECT_VOLATILE));
    }
    return looks && !retries;
}

static const char *call_obstacle(Context *cx, const Node *call) {
    const Builtin *builtin = call_builtin(call);
    const Query query = query_of(call);
    if (!builtin)
        return call_definition(call)
                   ? NULL
                   : string_format(cx, "what '%s' does is not known", call_name(call));
    if (builtin->family == BUILTIN_COLLECTIVE ||
        (builtin->family == BUILTIN_OTHER && !call_is(call, "printf") &&
         !call_is(call, "prefetch")))
        return string_format(cx, "'%s' depends on which work-items there are", call_name(call));
    if (query.kind != QUERY_NONE && query.kind != QUERY_WORK_DIM && query.dimension < 0)
        return string_format(cx, "'%s' is not asked about one constant dimension", call_name(call));
    return NULL;
}

static const char *obstacle_of(Context *cx, const Node *node) {
    if (node->kind == NODE_CALL)
        return call_obstacle(cx, node);
    if (node->kind == NODE_OPAQUE)
        return "it holds code that is not understood";
    if (node_is_loop(node) && may_wait(node))
        return "this loop may wait for another work-item";
    const bool is_object = node_is_expression(node) && node->type && node->type->kind != TYPE_ARRAY;
    if (is_object && node->type->is_volatile && node->type->space == SPACE_LOCAL &&
        !(effects_use(node) & USE_ADDRESS))
        return "volatile local memory may rely on work-items running in step";
    return NULL;
}

// The vector that a declaration, an assignment, a cast or ?: makes of a bool.
static bool spreads_bool(const Node *node) {
    if (node->kind == NODE_CONDITIONAL)
        return expression_spreads_bool(node->children[IF_THEN], node->type) ||
               expression_spreads_bool(node->children[IF_ELSE], node->type);
    if (node->kind == NODE_INITIALIZERS) {
        const Node *variable = node_enclosing(node, NODE_VARIABLE);
        FOR_EACH_CHILD (element, node)
            if (variable && expression_spreads_bool(element, type_innermost(variable->type)))
                return true;
    }
    return (node->kind == NODE_VARIABLE || node->kind == NODE_ASSIGN || node->kind == NODE_CAST) &&
           expression_spreads_bool(node->children[node->count - 1], node->type);
}

// Whether a struct, union or enum is defined where its tag already names another. Typing the kernel
// would catch a use that moves into the reach of the wrong one, but could not say as plainly why.
static bool hides_tag(const Node *definition) {
    for (const Node *scope = definition->parent; scope; scope = scope->parent) {
        FOR_EACH_CHILD (declaration, scope) {
            if (declaration->kind != NODE_DECLARATION)
                continue;
            FOR_EACH_NODE (other, declaration)
                if (other != definition && other->kind == NODE_TAGGED &&
                    other->name == definition->name && other->children[TAGGED_MEMBERS])
                    return true;
        }
    }
    return false;
}

static const char *definition_obstacle(const Node *definition) {
    const Node *declaration = definition->parent->parent;
    if (declaration->kind == NODE_DECLARATION && declaration->count > 1 &&
        declaration->children[1]->symbol &&
        declaration->children[1]->symbol->kind == SYMBOL_VARIABLE)
        return "one declaration defines both a type and a variable";
    if (!definition->name)
        return NULL;
    if (node_enclosing(definition, NODE_TYPE_NAME))
        return "a tag that an expression defines would end with a work-item's turn";
    return hides_tag(definition) ? "this type hides another of the same tag" : NULL;
}

// Only in the kernel itself, whose declarations may be rewritten.
static const char *kernel_obstacle(const Node *node) {
    if (node->kind == NODE_COMPOUND_LITERAL &&
        (node->type->kind == TYPE_ARRAY || (effects_use(node) & USE_ADDRESS)))
        return "a compound literal's address may outlive a work-item's turn";
    if (spreads_bool(node))
        return "a bool becomes a vector; a cast to the lanes' type would settle what true is";
    if (version_is_static(node))
        return "the copies of a branch would each have this static variable to themselves";
    const bool defines_type = node->kind == NODE_TAGGED && node->children[TAGGED_MEMBERS];
    return defines_type ? definition_obstacle(node) : NULL;
}

static bool check_function(Merge *merge, const Node *function, Map *seen) {
    FOR_EACH_NODE (node, function) {
        const char *obstacle = obstacle_of(merge->cx, node);
        if (!obstacle && function == merge->run->function)
            obstacle = kernel_obstacle(node);
        if (obstacle)
            return pass_declined(merge->run, node, "%s", obstacle);
        const Node *callee = node->kind == NODE_CALL ? call_definition(node) : NULL;
        if (callee && map_add(merge->cx, seen, callee) && !check_function(merge, callee, seen))
            return false;
    }
    return true;
}

bool merge_check_kernel(Merge *merge) {
    return check_function(merge, merge->run->function, &(Map){0});
}

static bool always_meets(const Node *body) {
    if (!body)
        return false;
    if (body->kind != NODE_BLOCK)
        return body->kind == NODE_EXPRESSION && call_builtin(body->children[OPERAND]) &&
               (effects_of(body) & EFFECT_BARRIER);
    FOR_EACH_CHILD (statement, body) {
        if (always_meets(statement))
            return true;
        if (effects_of(statement) & EFFECTS_JUMP)
            return false;
    }
    return false;
}

// All work-items of a group must reach a barrier or none, so they agree on a test that decides it,
// whatever the analysis can tell.
static void share_tests(const Merge *merge) {
    FOR_EACH_NODE (node, merge_body(merge)) {
        const bool is_loop = node_is_loop(node);
        if (!is_loop && node->kind != NODE_IF)
            continue;
        const Node *test = is_loop ? loop_condition(node) : node->children[IF_CONDITION];
        const bool decides = is_loop ? always_meets(loop_body(node))
                                     : always_meets(node->children[IF_THEN]) ||
                                           always_meets(node->children[IF_ELSE]);
        if (decides && test && effects_is_pure(test))
            node->flags |= NODE_UNIFORM;
    }
}

bool merge_check_meetings(Merge *merge) {
    merge_early_exits(merge);
    share_tests(merge);
    const Shape *shape = shape_analyze(merge, merge->merged);
    FOR_EACH_NODE (node, merge_body(merge)) {
        if (shape_divergence(shape, node).execution != EXECUTION_DIVERGENT ||
            !(effects_of(node) & EFFECTS_MEETING))
            continue;
        return pass_declined(
            merge->run, node,
            "the merged work-items may not reach a barrier or group copy here together");
    }
    return true;
}
