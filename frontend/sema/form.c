// Small questions about nodes, symbols and types.
#include "frontend/sema/form.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "frontend/support/map.h"
#include "frontend/tree/operator.h"

// An expression that shows nothing of run time in so many nodes is taken for a constant.
enum { CONSTANT_FUEL = 1024 };

// ---- Any node ----

bool node_holds(const Node *root, NodeKind kind) {
    FOR_EACH_NODE (node, root)
        if (node->kind == kind)
            return true;
    return false;
}

Node *node_static_variable(const Node *root) {
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_VARIABLE && symbol_is_variable(node->symbol) &&
            node->symbol->is_file_scope)
            return node;
    return NULL;
}

Node *node_child_holding(const Node *parent, const Node *node) {
    while (node && node->parent != parent)
        node = node->parent;
    return (Node *)node;
}

Node *node_enclosing_loop(const Node *node) {
    Node *loop = node->parent;
    while (loop && !node_is_loop(loop))
        loop = loop->parent;
    return loop;
}

Nodes node_collect_backward(Context *cx, const Node *root, NodeKind kind) {
    Nodes nodes = node_collect(cx, root, kind);
    for (size_t i = 0; i < nodes.count / 2; i++) {
        Node *early = nodes.items[i];
        nodes.items[i] = nodes.items[nodes.count - 1 - i];
        nodes.items[nodes.count - 1 - i] = early;
    }
    return nodes;
}

bool node_is_in_fallback(const Node *node) {
    while (node && !(node->flags & NODE_FALLBACK))
        node = node->parent;
    return node != NULL;
}

bool node_is_choice(const Node *node) {
    return node_is(node, NODE_IF) || node_is(node, NODE_CONDITIONAL) || expression_is_logical(node);
}

const Node *node_condition(const Node *node) {
    if (node_is_loop(node))
        return loop_condition(node);
    return node_is_choice(node) || node->kind == NODE_SWITCH ? node->children[IF_CONDITION] : NULL;
}

bool node_has_keyword(const Node *node, const char *keyword) {
    FOR_EACH_CHILD (specifier, node->children[SPECIFIERS])
        if (specifier->kind == NODE_KEYWORD && name_is(specifier->name, keyword))
            return true;
    return false;
}

bool node_converts_to_scalar(const Node *node) {
    const bool converts =
        node->kind == NODE_CAST || (node->kind == NODE_ASSIGN && node->op == OP_NONE) ||
        (node->kind == NODE_VARIABLE && !node_has_keyword(node->parent, "__auto_type"));
    return converts && type_is_arithmetic(node->type);
}

Nodes call_candidates(Context *cx, const Node *node) {
    Nodes functions = {0};
    const Symbol *callee = node->kind == NODE_CALL ? expression_symbol(node->children[0]) : NULL;
    if (callee && symbol_is_overloaded(callee)) {
        FOR_EACH_CHILD (function, cx->unit)
            if (function->kind == NODE_FUNCTION && function->name == callee->name)
                VECTOR_PUSH(cx, &functions, function);
    } else if (callee && call_definition(node)) {
        VECTOR_PUSH(cx, &functions, call_definition(node));
    }
    return functions;
}

Nodes function_with_callees(Context *cx, const Node *function) {
    Nodes functions = {0};
    Map seen = {0};
    map_add(cx, &seen, function);
    VECTOR_PUSH(cx, &functions, (Node *)function);
    for (size_t i = 0; i < functions.count; i++)
        FOR_EACH_NODE (node, functions.items[i]) {
            const Nodes callees = call_candidates(cx, node);
            FOR_EACH (callee, &callees)
                if (map_add(cx, &seen, *callee))
                    VECTOR_PUSH(cx, &functions, *callee);
        }
    return functions;
}

// ---- Statements ----

Nodes statement_list(Context *cx, const Node *statement) {
    Nodes statements = {0};
    if (node_is(statement, NODE_BLOCK)) {
        FOR_EACH_CHILD (child, statement)
            VECTOR_PUSH(cx, &statements, child);
    } else if (statement) {
        VECTOR_PUSH(cx, &statements, (Node *)statement);
    }
    return statements;
}

Node *statement_unbraced(const Node *statement) {
    while (node_is(statement, NODE_BLOCK) && statement->count == 1)
        statement = statement->children[0];
    return (Node *)statement;
}

Node *statement_final(const Node *statement) {
    while (node_is(statement, NODE_BLOCK) && statement->count > 0)
        statement = statement->children[statement->count - 1];
    return (Node *)statement;
}

Node *statement_assignment(const Node *statement) {
    statement = statement_unbraced(statement);
    if (!node_is(statement, NODE_EXPRESSION))
        return NULL;
    Node *assignment = node_strip(statement->children[OPERAND]);
    return assignment->kind == NODE_ASSIGN && assignment->op == OP_NONE ? assignment : NULL;
}

bool statement_is_empty(const Node *statement) {
    return node_is(statement, NODE_EMPTY) ||
           (node_is(statement, NODE_BLOCK) && statement->count == 0);
}

bool statement_is_case(const Node *statement) {
    return node_is(statement, NODE_CASE) || node_is(statement, NODE_DEFAULT);
}

bool statement_has_declaration(const Node *statement) {
    if (statement->kind != NODE_BLOCK)
        return statement->kind == NODE_DECLARATION;
    FOR_EACH_CHILD (child, statement)
        if (child->kind == NODE_DECLARATION)
            return true;
    return false;
}

Node *statement_variable(const Node *statement) {
    const bool has_one = node_is(statement, NODE_DECLARATION) && statement->count == 2;
    return has_one ? statement->children[1] : NULL;
}

Node *loop_init(const Node *loop) {
    return loop->kind == NODE_FOR ? loop->children[FOR_INIT] : NULL;
}

Node *loop_step(const Node *loop) {
    return loop->kind == NODE_FOR ? loop->children[FOR_STEP] : NULL;
}

// ---- Expressions ----

bool expression_is_assignment(const Node *node) {
    return node_is(node, NODE_ASSIGN) || node_is(node, NODE_POSTFIX) ||
           node_is_unary(node, OP_INCREMENT) || node_is_unary(node, OP_DECREMENT);
}

bool expression_is_comparison(const Node *node) {
    return node_is(node, NODE_BINARY) && operator_is_comparison(node->op);
}

bool expression_is_logical(const Node *node) {
    return node_is_binary(node, OP_AND) || node_is_binary(node, OP_OR);
}

bool expression_is_truth(const Node *node) {
    return expression_is_comparison(node) || expression_is_logical(node) ||
           node_is_unary(node, OP_NOT);
}

bool expression_is_test(const Node *node) {
    if (!node_is_expression(node) || !node->type || node->kind == NODE_PAREN ||
        expression_is_logical(node) || node_is_unary(node, OP_NOT))
        return false;
    const Node *user = node_user(node);
    const Node *condition =
        call_is(user, "select") ? user->children[user->count - 1] : node_condition(user);
    return expression_is_comparison(node) || node->type->kind == TYPE_BOOL ||
           expression_is_logical(user) || node_is_unary(user, OP_NOT) ||
           (condition && node_strip(condition) == node);
}

bool expression_has_type(const Node *node, TypeKind kind) {
    return node->type && node->type->kind == kind;
}

bool expression_is_scalar(const Node *node) {
    return node->type->kind != TYPE_VECTOR;
}

bool expression_is_address(const Node *node) {
    return node && node->type && type_is_address(node->type);
}

bool expression_spreads_bool(const Node *node, const Type *type) {
    return node && expression_has_type(node, TYPE_BOOL) && type && type->kind == TYPE_VECTOR;
}

Node *expression_subscript(const Node *base) {
    Node *user = node_user(base);
    const bool is_base =
        node_is(user, NODE_INDEX) && node_strip(user->children[INDEX_BASE]) == base;
    return is_base ? user : NULL;
}

Node *expression_store_statement(const Node *lvalue) {
    const Node *store = node_user(lvalue);
    const bool is_target =
        node_is(store, NODE_ASSIGN) && node_strip(store->children[LEFT]) == lvalue;
    return is_target && node_is(node_user(store), NODE_EXPRESSION) ? node_user(store) : NULL;
}

static void add_comma_operands(Context *cx, const Node *expression, Nodes *operands) {
    Node *bare = node_strip(expression);
    if (node_is_binary(bare, OP_COMMA)) {
        add_comma_operands(cx, bare->children[LEFT], operands);
        add_comma_operands(cx, bare->children[RIGHT], operands);
    } else if (bare) {
        VECTOR_PUSH(cx, operands, bare);
    }
}

Nodes expression_comma_operands(Context *cx, const Node *expression) {
    Nodes operands = {0};
    add_comma_operands(cx, expression, &operands);
    return operands;
}

Node *expression_strip_signs(const Node *expression) {
    Node *node = node_strip(expression);
    while (node_is_unary(node, OP_NEGATE) || node_is_unary(node, OP_PLUS))
        node = node_strip(node->children[OPERAND]);
    return node;
}

static bool needs_run_time(const Node *node, int *fuel) {
    if (!node || node->kind == NODE_SIZEOF || node->kind == NODE_TYPE_NAME || (*fuel)-- <= 0)
        return false;
    if (node->kind == NODE_CALL && !string_starts_with(call_name(node), "__builtin_"))
        return true;
    if (node->kind == NODE_NAME && symbol_is_variable(node->symbol)) {
        const Type *type = node->symbol->type;
        const Node *declaration = node->symbol->declaration;
        return !(type->is_const || type->space == SPACE_CONSTANT) ||
               !node_is(declaration, NODE_VARIABLE) ||
               needs_run_time(declaration->children[VARIABLE_INITIALIZER], fuel);
    }
    // Chains lean to the left, so the last operand is the quickest to tell.
    for (uint32_t i = node->count; i-- > 0;)
        if (needs_run_time(node->children[i], fuel))
            return true;
    return false;
}

bool expression_is_always_evaluated(const Node *part, const Node *root) {
    for (; part != root; part = part->parent) {
        const Node *parent = part->parent;
        const bool chooses = parent->kind == NODE_CONDITIONAL || expression_is_logical(parent);
        if (chooses && part != parent->children[0] &&
            parent->children[0]->type->kind != TYPE_VECTOR)
            return false;
        if (parent->kind == NODE_SIZEOF || parent->kind == NODE_TYPEOF ||
            parent->kind == NODE_BLOCK_VALUE)
            return false;
    }
    return true;
}

bool expression_may_be_constant(const Node *expression) {
    int fuel = CONSTANT_FUEL;
    return !needs_run_time(expression, &fuel);
}

// Whether the node has its type from a literal, or from its operands.
static bool is_typed_by_value(const Node *node) {
    const Builtin *builtin = call_builtin(node);
    return node->kind == NODE_NUMBER || node->kind == NODE_PAREN || node->kind == NODE_BINARY ||
           node->kind == NODE_CONDITIONAL || node_is_unary(node, OP_NEGATE) ||
           node_is_unary(node, OP_PLUS) || (builtin && builtin->family == BUILTIN_MATH);
}

bool expression_needs_double(const Node *expression) {
    FOR_EACH_NODE (node, expression)
        if (node->type && type_lane(node->type)->kind == TYPE_DOUBLE && !is_typed_by_value(node))
            return true;
    return false;
}

bool initializer_gives_one(const Node *item, const Type *type) {
    if (!node_is_expression(item))
        return item->kind == NODE_INITIALIZERS;
    if (type->kind == TYPE_VECTOR)
        return item->type->kind == TYPE_VECTOR;
    return type->kind == TYPE_POINTER ||
           (type_is_arithmetic(type) && node_strip(item)->kind != NODE_STRING);
}

// ---- Symbols and types ----

bool symbol_is_variable(const Symbol *symbol) {
    return symbol && (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_PARAMETER);
}

bool symbol_is_overloaded(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION && !symbol->declaration;
}

bool symbol_is_private(const Symbol *symbol) {
    return symbol_is_variable(symbol) && !symbol->is_file_scope &&
           symbol->type->space == SPACE_PRIVATE;
}

bool symbol_is_entry_point(const Symbol *symbol) {
    return symbol && symbol->is_kernel && !symbol->is_called;
}

bool symbol_may_change(const Symbol *symbol) {
    return symbol->is_changed || symbol->is_escaped;
}

bool symbol_is_fixed_argument(const Symbol *symbol) {
    return symbol && symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(symbol) &&
           symbol_is_entry_point(node_enclosing(symbol->declaration, NODE_FUNCTION)->symbol);
}

bool type_is_address(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
}

const Type *type_innermost(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}
