// inline: puts a helper's code in place of a call.
//
//     float blend(float a, float b) {
//         float d = b - a;
//         return a + 0.5f * d;                  float blend_a = in[i];
//     }                                   ->    float blend_d = y - blend_a;
//     out[i] = blend(in[i], y);                 out[i] = blend_a + 0.5f * blend_d;
//
// A helper that only returns an expression is inlined anywhere, if its arguments can stand in for
// its parameters. Any other runs just before the statement, so the call must run whenever that
// statement does, and not depend on its order within it. Arguments are evaluated once and converted
// to the parameters' types; the callee's variables get fresh names; its other names must mean the
// same in the caller, where a variable that hides one is renamed. A float product never moves into
// a sum, where it could be fused, nor an assignment into a larger expression.
#include "passes/transform/inline/inline.h"

#include "frontend/support/map.h"
#include "passes/analysis/contraction.h"
#include "passes/analysis/effects.h"
#include "passes/rewrite/declaration.h"
#include "passes/transform/inline/legality.h"
#include "passes/transform/inline/returns.h"

// In nodes. A function that has grown past it gets no more helpers.
enum { MAX_CALLER_SIZE = 20000 };

typedef struct Inlining {
    PassRun *run;
    Node *call, *callee;
    Nodes parameters;
    Map values;     // from a parameter's symbol to the expression that stands for it
    Nodes prologue; // declares the other parameters
} Inlining;

// ---- Finding what can stand in for a parameter ----

// Of a function that only returns an expression; else NULL.
static Node *sole_expression(const Node *function) {
    const Node *body = function->children[FUNCTION_BODY];
    if (body->count != 1 || body->children[0]->kind != NODE_RETURN)
        return NULL;
    return body->children[0]->children[OPERAND];
}

static bool is_plain_value(const Node *argument) {
    Value value;
    const Symbol *symbol = expression_symbol(argument);
    if (symbol && symbol->type->kind == TYPE_ARRAY)
        return true;
    return (symbol && !effects_of(argument)) ||
           (!contraction_product(argument) && constant_evaluate(argument, NULL, &value));
}

// Whether an argument may run where the callee's expression uses it, and not before the others.
static bool can_run_late(const Inlining *inlining, const Symbol *parameter, const Node *argument) {
    return sole_expression(inlining->callee) && parameter->uses.count <= 1 &&
           effects_is_pure(inlining->call) && !contraction_product(argument);
}

static bool can_stand_in(const Inlining *inlining, const Symbol *parameter, const Node *argument) {
    if (symbol_may_change(parameter))
        return false;
    if (parameter->type->kind == TYPE_HANDLE)
        return !effects_of(argument);
    // typeof would see the argument's qualifiers, and sizeof the length of an array.
    if (parameter->type->is_volatile || argument->type->kind == TYPE_UNKNOWN ||
        node_holds(inlining->callee, NODE_TYPEOF) ||
        (argument->type->kind == TYPE_ARRAY && node_holds(inlining->callee, NODE_SIZEOF)))
        return false;
    return is_plain_value(argument) || can_run_late(inlining, parameter, argument);
}

static bool serves_as_pointer(const Type *given, const Type *type, bool const_matters) {
    return given->kind == TYPE_POINTER && type_equal(type->element, given->element) &&
           (type->element->is_const == given->element->is_const ||
            (type->element->is_const && !const_matters)) &&
           type->element->is_volatile == given->element->is_volatile &&
           type->element->space == given->element->space &&
           !type_innermost(type->element)->is_realigned;
}

// A pointer that only gains `const` needs no cast, unless that could choose among overloads.
static Node *converted(Context *cx, const Type *type, Node *value, bool const_matters) {
    type = type_unqualified(cx, type);
    if (type->kind == TYPE_HANDLE || type->kind == TYPE_VOID)
        return value;
    if (type->kind != TYPE_POINTER)
        return build_conversion(cx, type, value);
    return serves_as_pointer(type_decayed(cx, value->type), type, const_matters)
               ? value
               : quote_expression(cx, "($1)$2", build_type(cx, type), value);
}

// A call is finished before its value is used, but an assignment in its place need not be.
static bool holds_assignment(const Node *expression) {
    FOR_EACH_NODE (node, expression)
        if (expression_is_assignment(node))
            return true;
    return false;
}

static bool fits_in_expression(const Inlining *inlining) {
    const Node *expression = sole_expression(inlining->callee), *user = node_user(inlining->call);
    if (!expression)
        return false;
    for (size_t i = 0; i < inlining->parameters.count; i++)
        if (!can_stand_in(inlining, inlining->parameters.items[i]->symbol,
                          inlining->call->children[i + 1]))
            return false;
    if (!node_is_expression(user))
        return true;
    return !holds_assignment(expression) &&
           (!contraction_product(expression) || (user->kind == NODE_ASSIGN && user->op == OP_NONE));
}

// ---- Rewriting ----

static Name *fresh_name_for(const Inlining *inlining, const char *own) {
    return pass_fresh_name(inlining->run, string_format(inlining->run->cx, "%s_%s",
                                                        inlining->callee->name->text, own));
}

static void bind_parameters(Inlining *inlining) {
    Context *cx = inlining->run->cx;
    const bool may_call_overload = effects_of(inlining->callee) & EFFECT_UNKNOWN;
    for (size_t i = 0; i < inlining->parameters.count; i++) {
        const Symbol *parameter = inlining->parameters.items[i]->symbol;
        Node *argument = inlining->call->children[i + 1];
        if (can_stand_in(inlining, parameter, argument)) {
            map_put(cx, &inlining->values, parameter,
                    converted(cx, parameter->type, argument, may_call_overload));
            continue;
        }
        // `restrict` would reach past the callee's code.
        const Type *type =
            parameter->type->is_volatile ? parameter->type : type_unqualified(cx, parameter->type);
        Name *name = fresh_name_for(inlining, parameter->name->text);
        VECTOR_PUSH(cx, &inlining->prologue, build_declaration(cx, type, name, argument));
        map_put(cx, &inlining->values, parameter, build_name(cx, name, type));
    }
}

static Node *instantiate_body(Inlining *inlining) {
    Context *cx = inlining->run->cx;
    Node *body = node_clone(cx, inlining->callee->children[FUNCTION_BODY]);
    const Nodes names = node_collect(cx, body, NODE_NAME),
                variables = node_collect(cx, body, NODE_VARIABLE);
    FOR_EACH (variable, &variables) {
        Name *name = fresh_name_for(inlining, (*variable)->name->text);
        map_put(cx, &inlining->values, (*variable)->symbol,
                build_name(cx, name, (*variable)->symbol->type));
        edit_rename(cx, *variable, name);
    }
    FOR_EACH (name, &names) {
        const Node *value = map_get(&inlining->values, (*name)->symbol);
        if (value)
            edit_replace(cx, *name, node_clone(cx, value));
    }
    return body;
}

// The value of the one return, if that ends the body; it is then taken out of the body.
static Node *take_final_value(Context *cx, Node *body) {
    const Nodes returns = node_collect(cx, body, NODE_RETURN);
    if (returns.count != 1 || returns.items[0] != body->children[body->count - 1])
        return NULL;
    Node *value = returns.items[0]->children[OPERAND];
    if (value)
        edit_remove(cx, returns.items[0]);
    return value;
}

static void inline_as_statements(Inlining *inlining, Node *body) {
    Context *cx = inlining->run->cx;
    Node *call = inlining->call, *statement = node_statement(call);
    const Type *type = type_unqualified(cx, call->type);
    const bool is_used = inline_value_is_used(call);
    Node *value = is_used ? take_final_value(cx, body) : NULL;
    if (value && (contraction_product(value) || holds_assignment(value))) {
        Name *name = fresh_name_for(inlining, "result");
        edit_insert_child(cx, body, body->count, build_declaration(cx, type, name, value));
        value = build_name(cx, name, type);
    } else if (is_used && !value) {
        value = build_name(cx, fresh_name_for(inlining, "result"), type);
        VECTOR_PUSH(cx, &inlining->prologue, build_declaration(cx, type, value->name, NULL));
    }
    body = returns_eliminate(inlining->run, body, value, inlining->callee->name->text);
    FOR_EACH_CHILD (child, body)
        VECTOR_PUSH(cx, &inlining->prologue, child);

    if (statement->kind == NODE_DECLARATION)
        declaration_isolate(cx, node_enclosing(call, NODE_VARIABLE));
    FOR_EACH (added, &inlining->prologue)
        edit_insert_before(cx, statement, *added);
    if (is_used)
        edit_replace(cx, call, converted(cx, type, value, true));
    else
        edit_remove(cx, statement);
}

static const char *handle_obstacle(const Inlining *inlining) {
    for (size_t i = 0; i < inlining->parameters.count; i++) {
        const Symbol *parameter = inlining->parameters.items[i]->symbol;
        if (parameter->type->kind == TYPE_HANDLE &&
            !can_stand_in(inlining, parameter, inlining->call->children[i + 1]))
            return "an image, sampler or event cannot be copied to a variable";
    }
    return NULL;
}

static const char *check_and_inline(PassRun *run, Node *call) {
    const char *obstacle = inline_callee_obstacle(run, call);
    if (obstacle)
        return obstacle;
    Node *callee = call_definition(call);
    Inlining inlining = {run, call, callee, .parameters = function_parameters(run->cx, callee)};
    const bool is_expression = fits_in_expression(&inlining);
    obstacle = is_expression ? NULL : inline_hoisting_obstacle(call);
    obstacle = obstacle ? obstacle : handle_obstacle(&inlining);
    if (obstacle)
        return obstacle;
    bind_parameters(&inlining);
    Node *body = instantiate_body(&inlining);
    if (is_expression)
        edit_replace(run->cx, call,
                     converted(run->cx, call->type, body->children[0]->children[OPERAND], true));
    else
        inline_as_statements(&inlining, body);
    return NULL;
}

static void rename_hiding_variables(PassRun *run, const Node *call) {
    while (call_definition(call) && inline_hiding_variable(run, call)) {
        pass_refresh(run);
        const Symbol *variable = inline_hiding_variable(run, call);
        declaration_rename(run->cx, variable, pass_fresh_name(run, variable->name->text));
        pass_refresh(run);
    }
}

// Returns the obstacle, or NULL once it is done. The function is then not typed.
static const char *try_to_inline(PassRun *run, Node *call) {
    const EditMark mark = edit_mark(run->cx);
    rename_hiding_variables(run, call);
    const char *obstacle = check_and_inline(run, call);
    if (obstacle && edit_changed_since(run->cx, mark)) {
        edit_undo(run->cx, mark);
        pass_refresh(run);
    }
    return obstacle;
}

bool inline_call(PassRun *run, Node *call, const char **obstacle) {
    *obstacle = try_to_inline(run, call);
    if (!*obstacle)
        pass_refresh(run);
    return !*obstacle;
}

void inline_calls_with(PassRun *run, Effects effects, size_t largest) {
    Map tried = {0};
    for (Node *node = run->function; node;) {
        const char *obstacle;
        const bool is_wanted = node->kind == NODE_CALL && call_definition(node) &&
                               effects_of_node(node) & effects && map_add(run->cx, &tried, node) &&
                               node_size(run->function) <= largest;
        node = is_wanted && inline_call(run, node, &obstacle) ? run->function
                                                              : node_next(run->function, node);
    }
}

typedef struct Progress {
    size_t size; // of the caller
    Map declined;
} Progress;

static const char *size_obstacle(PassRun *run, const Progress *progress, size_t callee_size) {
    if (callee_size > (size_t)step_integer(run->step, "limit"))
        return string_format(
            run->cx, "it is too large (%zu nodes of the syntax tree); limit=%zu would allow it",
            callee_size, callee_size);
    return progress->size + callee_size > MAX_CALLER_SIZE ? "the caller has grown too large" : NULL;
}

// Inlines at most one call in each statement, since the next needs that statement typed again.
static bool inline_round(PassRun *run, Progress *progress) {
    const Nodes calls = node_collect(run->cx, run->function, NODE_CALL);
    Map changed = {0};
    FOR_EACH (each, &calls) {
        Node *call = *each, *statement = node_statement(call);
        const Node *callee = call_definition(call);
        if (!callee || !statement || map_has(&changed, statement) ||
            map_has(&progress->declined, call) || !node_is_live(call) || !pass_selects(run, call))
            continue;
        const size_t size = node_size(callee);
        const char *obstacle = size_obstacle(run, progress, size);
        obstacle = obstacle ? obstacle : try_to_inline(run, call);
        if (obstacle) {
            map_add(run->cx, &progress->declined, call);
            pass_declined(run, call, "'%s' stays a call: %s", callee->name->text, obstacle);
            continue;
        }
        map_add(run->cx, &changed, statement);
        progress->size += size;
        pass_applied(run, call, "'%s' inlined", callee->name->text);
    }
    return changed.entries != NULL;
}

static void run_inline(PassRun *run) {
    Progress progress = {.size = node_size(run->function)};
    while (inline_round(run, &progress))
        pass_refresh(run);
}

const Pass pass_inline = {
    .name = "inline",
    .summary = "puts the code of helpers in place of their calls",
    .run = run_inline,
    .keys = {{"limit", "the largest helper, in tree nodes", KEY_INTEGER, 1, MAX_CALLER_SIZE, 500}},
};
