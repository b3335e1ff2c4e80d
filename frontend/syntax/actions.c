// The grammar's actions: making nodes, and keeping track of which names are types.
#include "frontend/syntax/actions.h"

static void put_child(Node *parent, uint32_t index, Node *child) {
    parent->children[index] = child;
    child->parent = parent;
    child->index_hint = index;
}

// From the first node through the second, or through the third if there is one.
static Span span_over(const Node *first, const Node *last, const Node *optional) {
    return (Span){first->span.first, (optional ? optional : last)->span.last};
}

Node *with_child(Parser *p, Node *list, Span span, Node *child) {
    node_append(p->cx, list, child);
    // A list that began with an empty rule starts at its first child.
    return with_span(list,
                     (Span){span.first ? span.first : list->children[0]->span.first, span.last});
}

Node *with_item(Parser *p, Node *unit, Span span, Node *item) {
    p->item = span.last + 1;
    return with_child(p, unit, span, item);
}

Node *with_last_fields(Parser *p, Node *members, Span span, Node *fields) {
    fields->span.last = span.last - 1;
    return with_child(p, members, span, fields);
}

Node *with_members(Node *tagged, Span span, Node *members) {
    put_child(tagged, TAGGED_MEMBERS, members);
    return with_span(tagged, span);
}

Node *with_inner(Node *suffix, Span span, Node *inner) {
    put_child(suffix, 0, inner);
    return with_span(suffix, span);
}

Node *with_hint(Parser *p, Span span, Node *hint, Node *statement) {
    if (!node_is_loop(statement) && statement->kind != NODE_ATTRIBUTED)
        statement = node_create(p->cx, NODE_ATTRIBUTED, span, 2, (Node *[]){NULL, statement});
    const Node *later = statement->children[LOOP_HINTS];
    const uint32_t count = later ? later->count : 0;
    Node *hints = node_create(p->cx, NODE_LIST, span_over(hint, hint, later), count + 1, NULL);
    put_child(hints, 0, hint);
    for (uint32_t i = 0; i < count; i++)
        put_child(hints, i + 1, later->children[i]);
    put_child(statement, LOOP_HINTS, hints);
    return with_span(statement, span);
}

Node *with_variable(Parser *p, Node *declaration, Node *declarator, Node *attributes) {
    Node *variable =
        node_create(p->cx, NODE_VARIABLE, span_over(declarator, declarator, attributes), 3,
                    (Node *[]){declarator, attributes, NULL});
    variable->name = declarator_name(declarator)->name;
    node_append(p->cx, declaration, variable);
    return declaration;
}

Node *with_initializer(Node *declaration, Node *initializer) {
    Node *variable = declaration->children[declaration->count - 1];
    put_child(variable, VARIABLE_INITIALIZER, initializer);
    variable->span.last = initializer->span.last;
    return declaration;
}

static bool is_plain(const Node *declarator) {
    while (node_is(declarator, NODE_DECLARED_PAREN))
        declarator = declarator->children[0];
    return !declarator || declarator->kind == NODE_DECLARED_NAME;
}

static bool names_vector(const Node *specifiers, const Node *declarator) {
    for (uint32_t i = 0; i < specifiers->count; i++) {
        const Node *specifier = specifiers->children[i];
        if (specifier->kind == NODE_TYPEDEF_NAME)
            return specifier->name->meaning->is_vector && is_plain(declarator);
    }
    return false;
}

Node *declare(Parser *p, Node *declaration) {
    const Node *specifiers = declaration->children[SPECIFIERS];
    const Node *variable = declaration->children[declaration->count - 1];
    Meaning *meaning = p->variable;
    for (uint32_t i = 0; i < specifiers->count; i++)
        if (name_is(specifiers->children[i]->name, "typedef"))
            meaning = names_vector(specifiers, variable->children[VARIABLE_DECLARATOR]) ||
                              node_attribute(variable, "ext_vector_type")
                          ? p->vector_type
                          : p->type;
    parser_bind(p, variable->name, meaning);
    return declaration;
}

Node *make_string(Parser *p, Span span) {
    Text text = {0};
    for (uint32_t i = span.first; i <= span.last; i++) {
        text_put(p->cx, &text, i > span.first ? " " : "");
        text_append(p->cx, &text, p->tokens[i].name->text, p->tokens[i].name->length);
    }
    Node *string = node_create(p->cx, NODE_STRING, span, 0, NULL);
    string->name = name_intern(p->cx, text.bytes, text.length);
    return string;
}

static bool is_postfix(const Node *node) {
    return node->kind == NODE_MEMBER || node->kind == NODE_INDEX || node->kind == NODE_CALL ||
           node->kind == NODE_POSTFIX;
}

// Makes a PAREN the literal whose elements are the operands of its commas.
static void spread_elements(Context *cx, Node *paren, Node *type_name) {
    Node *elements = paren->children[OPERAND];
    uint32_t count = 2;
    for (const Node *rest = elements; node_is_binary(rest, OP_COMMA); rest = rest->children[LEFT])
        count++;
    paren->kind = NODE_VECTOR;
    paren->count = paren->capacity = count;
    paren->children = NEW_ARRAY(cx, Node *, count);
    for (; count > 2; elements = elements->children[LEFT])
        put_child(paren, --count, elements->children[RIGHT]);
    put_child(paren, 1, elements);
    put_child(paren, CAST_TYPE, type_name);
}

// What the operand of a cast starts with, under any postfix operators.
static Node *leading_operand(const Node *cast) {
    Node *first = cast->children[CAST_OPERAND];
    while (is_postfix(first))
        first = first->children[OPERAND];
    return first;
}

bool parse_may_be_vector_literal(const Node *cast) {
    const Node *first = leading_operand(cast);
    return first->kind == NODE_PAREN &&
           (first->parent != cast || node_is_binary(first->children[OPERAND], OP_COMMA));
}

void parse_vector_literal(Context *cx, Node *cast) {
    Node *operand = cast->children[CAST_OPERAND], *first = leading_operand(cast);
    if (first->kind != NODE_PAREN)
        return;
    spread_elements(cx, first, cast->children[CAST_TYPE]);
    for (Node *node = first; node != cast; node = node->parent)
        node->span.first = cast->span.first;
    // The operand takes the cast's place: in `(float2)(a, b).y` the swizzle comes last.
    operand->parent = cast->parent;
    operand->index_hint = cast->index_hint;
    *cast = *operand;
    for (uint32_t i = 0; i < cast->count; i++)
        put_child(cast, i, cast->children[i]);
}

Node *make_cast(Parser *p, Span span, Node *type_name, Node *operand) {
    Node *cast = node_create(p->cx, NODE_CAST, span, 2, (Node *[]){type_name, operand});
    if (names_vector(type_name->children[SPECIFIERS], type_name->children[DECLARATOR]))
        parse_vector_literal(p->cx, cast);
    return cast;
}

Node *make_tagged(Parser *p, Span span, Node *attributes, Node *members) {
    const Name *keyword = p->tokens[span.first].name;
    Node *tagged = node_create(p->cx, NODE_TAGGED, span, 2, (Node *[]){attributes, members});
    if (name_is(keyword, "enum"))
        return with_operator(tagged, OP_ENUM);
    return with_operator(tagged, name_is(keyword, "union") ? OP_UNION : OP_STRUCT);
}

Node *make_fixed_enum(Parser *p, Span *span) {
    lexer_skip_type(p);
    span->last = p->next - 1;
    Node *head = node_create(p->cx, NODE_OPAQUE, (Span){span->first + 1, span->last}, 0, NULL);
    return make_tagged(p, *span, node_create(p->cx, NODE_LIST, head->span, 1, &head), NULL);
}

Node *close_attribute(Parser *p, Node *item, Span span) {
    static const char *const stems[] = {"cleanup", "enable_if", "diagnose_if", "availability"};
    for (size_t i = 0; i < LENGTH_OF(stems); i++)
        if (strstr(item->name->text, stems[i]))
            return node_create(p->cx, NODE_OPAQUE, span, 0, NULL);
    return with_span(item, span);
}

Node *make_enumerator(Parser *p, Span name, const Node *attributes, Node *value) {
    const Node *last = value ? value : attributes;
    const Span span = {name.first, last ? last->span.last : name.last};
    Node *enumerator = with_name(p, node_create(p->cx, NODE_ENUMERATOR, span, 1, &value), name);
    parser_bind(p, enumerator->name, p->variable);
    return enumerator;
}

Node *make_unknown_layer(Parser *p, Span span, Node *qualifiers, Node *inner) {
    return with_operator(
        node_create(p->cx, NODE_DECLARED_POINTER, span, 2, (Node *[]){qualifiers, inner}),
        OP_BIT_XOR);
}

Node *make_parameter(Parser *p, Node *specifiers, Node *declarator, Node *attributes) {
    Node *parameter =
        node_create(p->cx, NODE_PARAMETER, span_over(specifiers, declarator, attributes), 3,
                    (Node *[]){specifiers, declarator, attributes});
    parameter->name = declarator_name(declarator)->name;
    return parameter;
}

Node *open_function(Parser *p, Node *specifiers, Node *declarator, Node *attributes) {
    Node *function = node_create(p->cx, NODE_FUNCTION, specifiers->span, 4,
                                 (Node *[]){specifiers, declarator, attributes, NULL});
    const Node *name = declarator_name(declarator);
    const Node *signature = name->parent;
    while (signature->kind == NODE_DECLARED_PAREN)
        signature = signature->parent;
    if (signature->kind != NODE_DECLARED_FUNCTION)
        parser_fail(p, p->next - 1, "expected ';' or '=' before '{'");
    function->name = name->name;
    parser_bind(p, function->name, p->variable);
    parser_open_scope(p);
    for (uint32_t i = 1; i < signature->count; i++)
        if (signature->children[i]->kind == NODE_PARAMETER && signature->children[i]->name)
            parser_bind(p, signature->children[i]->name, p->variable);
    return function;
}

Node *make_function(Parser *p, Node *function, Span span, Node *body) {
    parser_close_scope(p);
    put_child(function, FUNCTION_BODY, body);
    return with_span(function, span);
}

Node *make_old_function(Parser *p, Span span) {
    Node *function = node_create(p->cx, NODE_OPAQUE, span, 0, NULL);
    function->name = p->tokens[old_style_find(p, span.first).first].name;
    parser_bind(p, function->name, p->variable);
    return function;
}

Node *skip_through(Parser *p, Span *span, int closer) {
    span->last = lexer_skip_through(p, closer);
    return node_create(p->cx, NODE_OPAQUE, *span, 0, NULL);
}

Node *skip_statement(Parser *p, Span *span) {
    Node *opaque = skip_through(p, span, T_SEMICOLON);
    opaque->span.last--;
    return node_create(p->cx, NODE_EXPRESSION, *span, 1, &opaque);
}

Node *open_scope(Parser *p) {
    parser_open_scope(p);
    return NULL;
}

Node *close_scope(Parser *p, Node *node, int *lookahead) {
    parser_close_scope(p);
    if (*lookahead == T_IDENTIFIER || *lookahead == T_TYPEDEF_NAME)
        *lookahead = lexer_classify(p, p->next - 1);
    return node;
}
