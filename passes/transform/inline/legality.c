// Whether a callee's code means the same in its caller, and may run ahead of the call's statement.
#include "passes/transform/inline/legality.h"

#include "passes/analysis/effects.h"
#include "passes/rewrite/declaration.h"

static bool enables_extension(const Pragma *pragma) {
    return string_starts_with(pragma->text, "OPENCL EXTENSION") && !strstr(pragma->text, "disable");
}

// FP_CONTRACT is set by pragmas, so code must not move past one, unless it gains an extension.
static bool pragma_lies_between(const Context *cx, const Node *callee, const Node *caller) {
    const bool moves_down = callee->span.first < caller->span.first;
    const uint32_t first = (moves_down ? callee : caller)->span.first;
    const uint32_t last = (moves_down ? caller : callee)->span.last;
    FOR_EACH (pragma, &cx->tokens->pragmas)
        if (first < pragma->before && pragma->before <= last &&
            !string_starts_with(pragma->text, "once") && !(moves_down && enables_extension(pragma)))
            return true;
    return false;
}

// The callee's invocations are copied as they are written, unless they come from a header.
static const Name *macro_that_ends(const Context *cx, const Node *callee) {
    const TokenStream *stream = cx->tokens;
    for (uint32_t i = callee->span.first; i <= callee->span.last; i++) {
        const Token *token = &stream->tokens.items[i];
        const Name *macro = stream->sites.items[token->site].macro;
        if (macro && macro->was_macro && !macro->macro && !(token->flags & TOKEN_IN_HEADER))
            return macro;
    }
    return NULL;
}

static bool defines_type(const Node *node) {
    return node->kind == NODE_MEMBERS ||
           (node->kind == NODE_KEYWORD && name_is(node->name, "typedef"));
}

// Whether a name that the callee takes from file scope would mean something else at the call.
static bool is_hidden(Context *cx, const Node *callee, const Node *node, const Node *call) {
    const Symbol *symbol = node->symbol;
    if ((node->kind != NODE_NAME && node->kind != NODE_TYPEDEF_NAME) || !symbol ||
        (symbol->declaration && node_contains(callee, symbol->declaration)))
        return false;
    return sema_lookup(cx, call, node->name) != sema_lookup(cx, callee, node->name);
}

Symbol *inline_hiding_variable(PassRun *run, const Node *call) {
    const Node *callee = call_definition(call);
    FOR_EACH_NODE (node, callee) {
        Symbol *symbol =
            is_hidden(run->cx, callee, node, call) ? sema_lookup(run->cx, call, node->name) : NULL;
        if (symbol && symbol->kind == SYMBOL_VARIABLE &&
            node_contains(run->function, symbol->declaration) && !symbol->is_file_scope)
            return symbol;
    }
    return NULL;
}

static const char *part_obstacle(PassRun *run, const Node *callee, const Node *call,
                                 const Node *node) {
    const Symbol *symbol = node->symbol;
    if (defines_type(node))
        return "it defines a type";
    if (node->kind == NODE_LABEL)
        return "it has a label";
    if (node->kind == NODE_RETURN && node_enclosing(node, NODE_BLOCK_VALUE))
        return "it returns from a statement expression";
    if (node->kind == NODE_RETURN && expression_spreads_bool(node->children[OPERAND], call->type))
        return "it returns a bool as a vector";
    if (node->kind == NODE_VARIABLE &&
        (symbol->kind != SYMBOL_VARIABLE || symbol->is_file_scope ||
         symbol->type->space != SPACE_PRIVATE || symbol->type->is_restrict))
        return string_format(run->cx, "its variable '%s' is static, restrict or not private",
                             node->name->text);
    if (node->kind == NODE_CALL && call_definition(node) == callee)
        return "it calls itself";
    if (!node->name)
        return NULL;
    if ((node->kind == NODE_MEMBER || node->kind == NODE_DESIGNATOR) && node->name->was_macro)
        return string_format(run->cx, "its '%s' may be a macro here", node->name->text);
    if (is_hidden(run->cx, callee, node, call))
        return string_format(run->cx, "'%s' means something else here", node->name->text);
    return NULL;
}

// A struct of the caller's could hide one that the callee names by its tag.
static bool tags_may_clash(const Node *caller, const Node *callee) {
    bool names_tag = false;
    FOR_EACH_NODE (node, callee)
        names_tag |= node->kind == NODE_TAGGED;
    if (names_tag) {
        FOR_EACH_NODE (node, caller)
            if (node->kind == NODE_MEMBERS && node->parent->name)
                return true;
    }
    return false;
}

const char *inline_callee_obstacle(PassRun *run, const Node *call) {
    const Node *callee = call_definition(call);
    if (!callee)
        return "its definition is not known";
    if (callee->symbol->is_kernel)
        return "it is a kernel";
    if (node_enclosing(call, NODE_SIZEOF) || node_enclosing(call, NODE_TYPEOF))
        return "the call is never evaluated, as under sizeof";
    if (callee->flags & NODE_FROZEN)
        return "it holds a construct that clopt does not analyse";
    if (node_attribute(callee, "noinline") || function_prototype_attribute(callee, "noinline"))
        return "it is marked noinline";
    const Nodes parameters = function_parameters(run->cx, callee);
    if (parameters.count != call->count - 1)
        return "its parameters do not match the arguments";
    for (size_t i = 0; i < parameters.count; i++)
        if (expression_spreads_bool(call->children[i + 1], parameters.items[i]->type))
            return "a bool is passed to it as a vector";
    if (pragma_lies_between(run->cx, callee, run->function))
        return "a pragma lies between the two functions";
    const Name *macro = macro_that_ends(run->cx, callee);
    if (macro)
        return string_format(run->cx, "it uses the macro %s, which an #undef ends", macro->text);
    if (tags_may_clash(run->function, callee))
        return "a local struct may hide one that it uses";
    FOR_EACH_NODE (node, callee) {
        const char *obstacle = part_obstacle(run, callee, call, node);
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

static bool is_conditional_part(const Node *node) {
    const Node *parent = node->parent;
    if (expression_is_logical(parent) || node_is_binary(parent, OP_COMMA))
        return node == parent->children[RIGHT];
    return parent->kind == NODE_CONDITIONAL && node != parent->children[IF_CONDITION];
}

// Whether the call's arguments assign a variable that `other` names.
static bool assigns_variable_of(const Node *call, const Node *other) {
    FOR_EACH_NODE (node, other)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            effects_writes(call, node->symbol))
            return true;
    return false;
}

// C leaves the order of operands open, but each compiler has one, and the results must not change.
static bool may_conflict(const Node *call, const Node *other) {
    const Effects own = effects_of(call), others = effects_of(other);
    const Effects acts = EFFECTS_SIDE & ~(Effects)EFFECT_WRITES_VARIABLE;
    const Effects sees = acts | (EFFECTS_READ & ~(Effects)EFFECT_READS_CONSTANT);
    return ((own & acts) && (others & sees)) || ((others & acts) && (own & sees)) ||
           (others & EFFECT_WRITES_VARIABLE) ||
           ((own & EFFECT_WRITES_VARIABLE) && assigns_variable_of(call, other));
}

// The part of a target whose operands say where it is: `a[i]` for `a[i].x`.
static const Node *located_part(const Node *target) {
    target = node_strip(target);
    return target->kind == NODE_MEMBER && target->op == OP_DOT
               ? located_part(target->children[OPERAND])
               : target;
}

// With what runs beside `node` in its parent, in no fixed order or before it.
static bool conflicts_beside(const Node *call, const Node *node) {
    const Node *parent = node->parent;
    if (node_is_statement(parent) || node_is_choice(parent) || node_is_binary(parent, OP_COMMA))
        return false;
    // The target itself is read and written after the value is known.
    if (parent->kind == NODE_ASSIGN && node == parent->children[RIGHT])
        parent = located_part(parent->children[LEFT]);
    FOR_EACH_CHILD (other, parent)
        if (other != node && may_conflict(call, other))
            return true;
    return false;
}

static const char *statement_obstacle(const Node *call, const Node *statement) {
    if (node_is_loop(statement))
        return "the call is in the condition or the clauses of a loop";
    if (statement->kind == NODE_EXPRESSION && node_holds(statement, NODE_COMPOUND_LITERAL) &&
        (statement_is_case(statement->parent) || statement->parent->kind == NODE_LABEL))
        return "the braces needed after the label would end the life of a compound literal";
    if (statement->kind != NODE_DECLARATION)
        return NULL;
    const Node *variable = node_enclosing(call, NODE_VARIABLE);
    if (!variable || variable->parent != statement || !declaration_can_isolate(variable))
        return "the call is in a declaration that cannot be split";
    return effects_mentions(call, variable->symbol)
               ? "the call uses the variable that it initializes"
               : NULL;
}

bool inline_value_is_used(const Node *call) {
    const Node *statement = node_user(call);
    if (statement->kind != NODE_EXPRESSION)
        return true;
    const Node *block = statement->parent;
    return block->parent->kind == NODE_BLOCK_VALUE && node_index(statement) + 1 == block->count;
}

const char *inline_hoisting_obstacle(const Node *call) {
    const Node *statement = node_statement(call);
    for (const Node *node = call; node != statement; node = node->parent) {
        if (is_conditional_part(node))
            return "the call does not always run when its statement does";
        if (conflicts_beside(call, node))
            return "the call must keep its order with the rest of its statement";
    }
    if (call->type->kind == TYPE_VOID && inline_value_is_used(call))
        return "the call is part of a larger expression";
    return statement_obstacle(call, statement);
}
