// Small questions about the tree, and small pieces of it, that several stages of merging need.
#include <string.h>

#include "passes/merge/merge.h"

enum { CARRIED_FLAGS = NODE_FALLBACK | NODE_SHARED };

Node *merge_body(const Merge *merge) {
    return merge->run->function->children[FUNCTION_BODY];
}

void merge_install(Merge *merge, Node *body) {
    edit_replace(merge->cx, merge_body(merge), body);
    pass_refresh(merge->run);
}

int64_t axis_factor(const Axis *axis) {
    return axis->lanes * axis->copies;
}

Nodes statements_of(Context *cx, const Node *statement) {
    Nodes statements = {0};
    if (node_is(statement, NODE_BLOCK)) {
        FOR_EACH_CHILD (child, statement)
            VECTOR_PUSH(cx, &statements, child);
    } else if (statement) {
        VECTOR_PUSH(cx, &statements, (Node *)statement);
    }
    return statements;
}

Node *statement_holding(Context *cx, const Node *model, const Nodes *statements) {
    if (model->kind != NODE_BLOCK) {
        const bool stands_alone =
            statements->count == 1 && statements->items[0]->kind != NODE_DECLARATION;
        return stands_alone ? statements->items[0] : build_block(cx, statements);
    }
    Node *block = build_like(cx, model, (uint32_t)statements->count, statements->items);
    block->flags |= model->flags & CARRIED_FLAGS;
    return block;
}

Node *statement_like(Context *cx, const Node *model, Node *const *children) {
    Node *copy = build_like(cx, model, model->count, children);
    copy->flags |= model->flags & CARRIED_FLAGS;
    return copy;
}

Node *statement_of_expression(Context *cx, Node *expression, const Node *origin) {
    Node *statement = quote_statement(cx, "$1;", expression);
    return origin ? edit_set_origin(statement, origin) : statement;
}

Node *statement_last(const Node *statement) {
    while (node_is(statement, NODE_BLOCK) && statement->count > 0)
        statement = statement->children[statement->count - 1];
    return (Node *)statement;
}

bool statement_is_simple(const Node *statement) {
    return statement->kind == NODE_DECLARATION || statement->kind == NODE_EXPRESSION;
}

Node *declared_variable(const Node *statement) {
    const bool has_one = node_is(statement, NODE_DECLARATION) && statement->count == 2;
    return has_one ? statement->children[1] : NULL;
}

static void add_comma_parts(Context *cx, const Node *expression, Nodes *parts) {
    Node *bare = node_strip(expression);
    if (node_is_binary(bare, OP_COMMA)) {
        add_comma_parts(cx, bare->children[LEFT], parts);
        add_comma_parts(cx, bare->children[RIGHT], parts);
    } else if (bare) {
        VECTOR_PUSH(cx, parts, bare);
    }
}

Nodes comma_parts(Context *cx, const Node *expression) {
    Nodes parts = {0};
    add_comma_parts(cx, expression, &parts);
    return parts;
}

bool expression_is_write(const Node *node) {
    return node_is(node, NODE_ASSIGN) || node_is(node, NODE_POSTFIX) ||
           node_is_unary(node, OP_INCREMENT) || node_is_unary(node, OP_DECREMENT);
}

Node *written_value(Context *cx, const Node *write) {
    Node *target = write->children[LEFT];
    if (write->kind != NODE_ASSIGN) {
        const Operator op = write->op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT;
        Node *one = build_int(cx, 1);
        if (target->type->kind == TYPE_VECTOR)
            one = build_conversion(cx, target->type->element, one);
        return build_binary(cx, op, target, one);
    }
    Node *value = write->children[RIGHT];
    return write->op == OP_NONE ? value : build_binary(cx, write->op, target, value);
}

bool has_pure_operands(const Node *operation) {
    FOR_EACH_NODE (node, operation) {
        const Effects effects = effects_of_node(node);
        if (effects & (EFFECT_VOLATILE | EFFECTS_JUMP))
            return false;
        if (node != operation &&
            (expression_is_write(node) || (node->kind == NODE_CALL && (effects & EFFECTS_SIDE))))
            return false;
    }
    return true;
}

bool stores_last(const Node *statement) {
    if (statement->kind != NODE_EXPRESSION)
        return false;
    const Node *store = node_strip(statement->children[OPERAND]);
    const Builtin *builtin = call_builtin(store);
    if (!expression_is_write(store) && !(builtin && builtin->family == BUILTIN_STORE))
        return false;
    return has_pure_operands(store);
}

bool is_always_evaluated(const Node *part, const Node *root) {
    for (; part != root; part = part->parent) {
        const Node *parent = part->parent;
        const bool chooses = parent->kind == NODE_CONDITIONAL || node_is_binary(parent, OP_AND) ||
                             node_is_binary(parent, OP_OR);
        if (chooses && part != parent->children[0] &&
            parent->children[0]->type->kind != TYPE_VECTOR)
            return false;
        if (parent->kind == NODE_SIZEOF || parent->kind == NODE_TYPEOF ||
            parent->kind == NODE_BLOCK_VALUE)
            return false;
    }
    return true;
}

bool is_in_fallback(const Node *node) {
    for (; node; node = node->parent)
        if (node->flags & NODE_FALLBACK)
            return true;
    return false;
}

Node *expression_plus(Context *cx, Node *value, int64_t factor, Node *amount) {
    int64_t constant = 0;
    if (!amount || factor == 0)
        return value;
    if (constant_integer(amount, &constant)) {
        factor *= constant;
        amount = NULL;
    }
    if (factor == 0)
        return value;
    const int64_t size = factor < 0 ? -factor : factor;
    Node *term = amount ? amount : build_int(cx, size);
    if (amount && size != 1)
        term = build_binary(cx, OP_MULTIPLY, build_int(cx, size), amount);
    return build_binary(cx, factor < 0 ? OP_SUBTRACT : OP_ADD, value, term);
}

Node *expression_not(Context *cx, const Node *test) {
    Node *bare = node_strip(test);
    if (node_is_unary(bare, OP_NOT))
        return node_strip(bare->children[OPERAND]);
    if (bare->kind != NODE_BINARY || !operator_is_comparison(bare->op))
        return build_unary(cx, OP_NOT, bare);
    Node *left = bare->children[LEFT];
    Node *right = bare->children[RIGHT];
    if (!type_is_integer(left->type) || !type_is_integer(right->type))
        return build_unary(cx, OP_NOT, bare);
    return build_binary(cx, operator_negate(bare->op), left, right);
}

Node *expression_join(Context *cx, Operator op, Node *left, Node *right) {
    if (!left || !right)
        return left ? left : right;
    if ((op == OP_AND || op == OP_OR) && node_is_binary(right, op))
        return expression_join(cx, op, expression_join(cx, op, left, right->children[LEFT]),
                               right->children[RIGHT]);
    return build_binary(cx, op, left, right);
}

const char *expression_stem(const Node *expression) {
    FOR_EACH_NODE (node, expression) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        if (symbol && (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_PARAMETER))
            return symbol->name->text;
    }
    return "value";
}

bool statement_declares(const Node *statement) {
    if (statement->kind != NODE_BLOCK)
        return statement->kind == NODE_DECLARATION;
    FOR_EACH_CHILD (child, statement)
        if (child->kind == NODE_DECLARATION)
            return true;
    return false;
}

Nodes nodes_backward(Context *cx, const Node *root, NodeKind kind) {
    Nodes nodes = node_collect(cx, root, kind);
    for (size_t i = 0; i < nodes.count / 2; i++) {
        Node *early = nodes.items[i];
        nodes.items[i] = nodes.items[nodes.count - 1 - i];
        nodes.items[nodes.count - 1 - i] = early;
    }
    return nodes;
}

Nodes statement_split(Context *cx, const Node *statement) {
    Nodes parts = {0};
    if (statement->kind == NODE_EXPRESSION) {
        const Nodes effects = comma_parts(cx, statement->children[OPERAND]);
        FOR_EACH (effect, &effects)
            VECTOR_PUSH(cx, &parts,
                        statement_of_expression(cx, *effect, parts.count ? NULL : statement));
        return parts;
    }
    for (uint32_t i = 1; i < statement->count; i++) {
        Node *const children[] = {statement->children[SPECIFIERS], statement->children[i]};
        Node *part = build_like(cx, statement, LENGTH_OF(children), children);
        if (i > 1)
            part->span = (Span){0};
        VECTOR_PUSH(cx, &parts, part);
    }
    return parts;
}

bool is_vector_access(const Node *node) {
    const Builtin *builtin = node->kind == NODE_CALL ? call_builtin(node) : NULL;
    if (!builtin || (builtin->family != BUILTIN_LOAD && builtin->family != BUILTIN_STORE) ||
        strchr(call_name(node), '_') || strchr(call_name(node), '3'))
        return false;
    const Type *pointer = node->children[node->count - 1]->type;
    int64_t offset = 0;
    return pointer->kind == TYPE_POINTER && pointer->element->space != SPACE_PRIVATE &&
           pointer->element->space != SPACE_GENERIC &&
           constant_integer(node->children[node->count - 2], &offset) && offset == 0;
}

Nodes statement_bodies(Context *cx, const Node *statement) {
    Nodes bodies = {0};
    if (statement->kind == NODE_BLOCK)
        VECTOR_PUSH(cx, &bodies, (Node *)statement);
    else if (node_is_loop(statement))
        VECTOR_PUSH(cx, &bodies, loop_body(statement));
    for (uint32_t i = IF_THEN; statement->kind == NODE_IF && i <= IF_ELSE; i++)
        if (statement->children[i])
            VECTOR_PUSH(cx, &bodies, statement->children[i]);
    return bodies;
}

bool is_float_product(const Node *expression) {
    const Node *node = node_strip(expression);
    if (node_is_unary(node, OP_NEGATE) || node_is_unary(node, OP_PLUS))
        return is_float_product(node->children[OPERAND]);
    return node_is_binary(node, OP_MULTIPLY) && type_is_floating(type_lane(node->type));
}

bool cells_share_row(const Node *cell, const Node *other) {
    const Node *row = node_strip(cell->children[INDEX_BASE]);
    const Node *other_row = node_strip(other->children[INDEX_BASE]);
    return (row->type->kind != TYPE_ARRAY && other_row->type->kind != TYPE_ARRAY) ||
           node_equal(row, other_row);
}
