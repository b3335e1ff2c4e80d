// Checking statements: their scopes, their operands, and where they may jump.
#include "frontend/sema/checker.h"

#include "frontend/sema/constant.h"
#include "frontend/syntax/parse.h"

static void check_each(Sema *s, Node *block) {
    for (uint32_t i = 0; i < block->count; i++)
        check_statement(s, block->children[i]);
}

// A branch or a loop's body is a scope even without braces.
static void check_nested(Sema *s, Node *statement) {
    if (!statement)
        return;
    scope_open(s);
    check_statement(s, statement);
    scope_close(s);
}

// `real *p = q;` parses as a product when nothing has declared `real`.
static void check_expression_statement(Sema *s, Node *expression) {
    const Node *first = expression;
    while (first->kind == NODE_ASSIGN || node_is_binary(first, OP_COMMA))
        first = first->children[LEFT];
    const Node *factor = node_is_binary(first, OP_MULTIPLY) ? first->children[LEFT] : NULL;
    const Node *block = expression->parent->parent; // whose last product may be its value
    if (factor && factor->kind == NODE_NAME && !node_is(block->parent, NODE_BLOCK_VALUE) &&
        !scope_lookup(s, factor->name))
        parse_fail_unknown_type(s->cx, node_location(s->cx, factor), factor->name);
    check_value(s, expression);
}

static void check_loop_head(Sema *s, Node *loop) {
    s->in_loop_head = true;
    if (loop_condition(loop))
        check_condition(s, loop_condition(loop));
    if (loop->kind == NODE_FOR && loop->children[FOR_STEP])
        check_value(s, loop->children[FOR_STEP]);
}

static void check_loop(Sema *s, Node *loop) {
    const bool was_in_head = s->in_loop_head;
    check_attributes(s, loop->children[LOOP_HINTS]);
    scope_open(s);
    if (loop->kind == NODE_FOR && loop->children[FOR_INIT])
        check_statement(s, loop->children[FOR_INIT]);
    s->loops++;
    if (loop->kind != NODE_DO)
        check_loop_head(s, loop);
    s->in_loop_head = false;
    check_nested(s, loop_body(loop));
    if (loop->kind == NODE_DO)
        check_loop_head(s, loop);
    s->loops--;
    s->in_loop_head = was_in_head;
    scope_close(s);
}

static void check_integer(Sema *s, Node *value) {
    const Type *type = check_value(s, value);
    if (!type_is_integer(type) && type->kind != TYPE_UNKNOWN)
        sema_fail(s, value, "expected an integer, not '%s'", sema_spell(s, type));
}

static void check_switch(Sema *s, Node *node) {
    check_integer(s, node->children[SWITCH_VALUE]);
    Map *outer = s->cases, cases = {0};
    s->cases = &cases;
    check_nested(s, node->children[SWITCH_BODY]);
    s->cases = outer;
}

static void check_case(Sema *s, Node *label) {
    if (!s->cases)
        sema_fail(s, label, "this label is not inside a switch");
    const char *key = "default";
    if (label->kind == NODE_CASE) {
        check_integer(s, label->children[CASE_VALUE]);
        if (label->children[CASE_LAST])
            check_integer(s, label->children[CASE_LAST]);
        int64_t value;
        key = !label->children[CASE_LAST] && constant_integer(label->children[CASE_VALUE], &value)
                  ? string_format(s->cx, "case %lld", (long long)value)
                  : NULL;
    }
    if (key && !map_add(s->cx, s->cases, name_of(s->cx, key)))
        sema_fail(s, label, "this switch already has a '%s'", key);
    check_statement(s, label->children[label->count - 1]);
}

static void check_return(Sema *s, Node *node) {
    Node *value = node->children[OPERAND];
    if (!s->function)
        sema_fail(s, node, "'return' is not inside a function");
    const Type *type = value ? check_value(s, value) : type_basic(TYPE_VOID);
    const bool is_known = type->kind != TYPE_UNKNOWN && s->result->kind != TYPE_UNKNOWN;
    if (is_known && (type->kind == TYPE_VOID) != (s->result->kind == TYPE_VOID))
        sema_fail(s, node, "'%s' returns '%s', not '%s'", s->function->name->text,
                  sema_spell(s, s->result), sema_spell(s, type));
    if (value && type->kind != TYPE_VOID)
        check_conversion(s, value, s->result);
}

static void check_jump(Sema *s, Node *jump) {
    if (jump->kind == NODE_GOTO)
        VECTOR_PUSH(s->cx, &s->gotos, jump);
    else if (jump->kind == NODE_RETURN)
        check_return(s, jump);
    else if (jump->kind == NODE_CONTINUE && !s->loops)
        sema_fail(s, jump, "'continue' is not inside a loop");
    else if (!s->loops && !s->cases)
        sema_fail(s, jump, "'break' is not inside a loop or a switch");
    else if (s->in_loop_head) // compilers differ on which loop it leaves
        sema_freeze(s);
}

static bool is_frozen(const Sema *s) {
    return s->function && s->function->flags & NODE_FROZEN;
}

void check_statement(Sema *s, Node *statement) {
    sema_descend(s, statement);
    Node **children = statement->children;
    switch (statement->kind) {
    case NODE_BLOCK:
        scope_open(s);
        check_each(s, statement);
        scope_close(s);
        break;
    case NODE_EXPRESSION:
        check_expression_statement(s, children[OPERAND]);
        break;
    case NODE_DECLARATION:
        check_declaration(s, statement);
        break;
    case NODE_IF:
        check_condition(s, children[IF_CONDITION]);
        check_nested(s, children[IF_THEN]);
        check_nested(s, children[IF_ELSE]);
        break;
    case NODE_SWITCH:
        check_switch(s, statement);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
        check_case(s, statement);
        break;
    case NODE_LABEL:
        // A __label__ declaration, which freezes its function, gives a label a scope.
        if (!map_add(s->cx, &s->labels, statement->name) && !is_frozen(s))
            sema_fail(s, statement, "the label '%s' is defined twice", statement->name->text);
        check_statement(s, children[OPERAND]);
        break;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        check_loop(s, statement);
        break;
    case NODE_GOTO:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN:
        check_jump(s, statement);
        break;
    case NODE_ATTRIBUTED:
        check_attributes(s, children[0]);
        check_statement(s, children[1]);
        break;
    case NODE_STATIC_ASSERT:
        check_static_assertion(s, statement);
        break;
    case NODE_EMPTY:
        break;
    default:
        sema_fail(s, statement, "expected a statement");
    }
    sema_ascend(s);
}

// The outermost block shares the scope of the parameters.
void check_body(Sema *s, Node *body) {
    s->loops = 0;
    s->in_loop_head = false;
    s->cases = NULL;
    s->labels = (Map){0};
    s->gotos.count = 0;
    check_each(s, body);
    FOR_EACH (jump, &s->gotos)
        if (!map_has(&s->labels, (*jump)->name))
            sema_fail(s, *jump, "there is no label '%s'", (*jump)->name->text);
}
