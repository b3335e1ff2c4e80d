// The grammar's actions. Each returns the node that its rule stands for.
#ifndef CLOPT_FRONTEND_SYNTAX_ACTIONS_H
#define CLOPT_FRONTEND_SYNTAX_ACTIONS_H

#include "frontend/syntax/parser.h"

static inline Node *with_span(Node *node, Span span) {
    node->span = span;
    return node;
}

static inline Node *with_name(const Parser *p, Node *node, Span token) {
    node->name = p->tokens[token.first].name;
    return node;
}

static inline Node *with_operator(Node *node, Operator op) {
    node->op = op;
    return node;
}

static inline Node *with_operator_of(const Parser *p, Node *node, Span token) {
    return with_operator(node, p->tokens[token.first].name->meaning->op);
}

Node *with_child(Parser *p, Node *list, Span span, Node *child);
Node *with_item(Parser *p, Node *unit, Span span, Node *item);
// Fields that lack their semicolon.
Node *with_last_fields(Parser *p, Node *members, Span span, Node *fields);
Node *with_members(Node *tagged, Span span, Node *members);
// Puts the declarator that an array's or a function's suffix follows into it.
Node *with_inner(Node *suffix, Span span, Node *inner);
Node *with_hint(Parser *p, Span span, Node *hint, Node *statement);
Node *with_variable(Parser *p, Node *declaration, Node *declarator, Node *attributes);
// These two concern the last variable of a declaration.
Node *with_initializer(Node *declaration, Node *initializer);
Node *declare(Parser *p, Node *declaration);

Node *make_string(Parser *p, Span span);
Node *make_cast(Parser *p, Span span, Node *type_name, Node *operand);
Node *make_tagged(Parser *p, Span span, Node *attributes, Node *members);
// `enum E : int`, once the colon has been read. All after the keyword becomes one OPAQUE attribute.
Node *make_fixed_enum(Parser *p, Span *span);
// An attribute that runs code, or that has a language of its own, becomes OPAQUE.
Node *close_attribute(Parser *p, Node *item, Span span);
Node *make_enumerator(Parser *p, Span name, const Node *attributes, Node *value);
// A part of a declarator whose effect on the type is not looked into: the caret of a block, or
// attributes that come first. It is a DECLARED_POINTER whose operator is set.
Node *make_unknown_layer(Parser *p, Span span, Node *qualifiers, Node *inner);
Node *make_parameter(Parser *p, Node *specifiers, Node *declarator, Node *attributes);
// Declares a function that is being defined, and opens the scope of its parameters.
Node *open_function(Parser *p, Node *specifiers, Node *declarator, Node *attributes);
Node *make_function(Parser *p, Node *function, Span span, Node *body);
// An OPAQUE node that has the function's name.
Node *make_old_function(Parser *p, Span span);
// An OPAQUE node from the span's token through the next `closer`; it extends the span to match.
Node *skip_through(Parser *p, Span *span, int closer);
Node *skip_statement(Parser *p, Span *span);

Node *open_scope(Parser *p);
// The token after the scope may have been read already, so it is classified again.
Node *close_scope(Parser *p, Node *node, int *lookahead);

#endif
