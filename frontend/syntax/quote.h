// New code from templates that go through the real parser:
//
//     quote_expression(cx, "min($1, $2)", a, b)
//     quote_statement(cx, "for ($1 $2 = 0; $2 < $3; $2++) $4", type, name, bound, body)
//
// A hole takes an expression, a statement, a TYPE_NAME (from build_type()) or, where a name is
// declared, a NODE_NAME. Holes keep their grouping: the printer adds what parentheses and braces
// that needs. A name that a template calls must be a built-in. A statement template may start with
// `_Pragma("unroll")`.
#ifndef CLOPT_FRONTEND_SYNTAX_QUOTE_H
#define CLOPT_FRONTEND_SYNTAX_QUOTE_H

#include "frontend/tree/node.h"

typedef enum QuoteKind { QUOTE_EXPRESSION, QUOTE_STATEMENT, QUOTE_ATTRIBUTE } QuoteKind;

// Expressions come back typed; statements are typed by the next sema_function().
Node *quote(Context *cx, QuoteKind kind, const char *pattern, Node *const *holes, size_t count);

#define QUOTE_WITH(cx, kind, pattern, ...)                                                         \
    quote(cx, kind, pattern, (Node *const[]){__VA_ARGS__},                                         \
          sizeof((Node *const[]){__VA_ARGS__}) / sizeof(Node *) - 1)
#define quote_expression(cx, ...) QUOTE_WITH(cx, QUOTE_EXPRESSION, __VA_ARGS__, NULL)
#define quote_statement(cx, ...) QUOTE_WITH(cx, QUOTE_STATEMENT, __VA_ARGS__, NULL)
#define quote_attribute(cx, ...) QUOTE_WITH(cx, QUOTE_ATTRIBUTE, __VA_ARGS__, NULL)

#endif
