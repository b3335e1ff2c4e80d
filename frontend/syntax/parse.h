// From cx->tokens to cx->unit.
#ifndef CLOPT_FRONTEND_SYNTAX_PARSE_H
#define CLOPT_FRONTEND_SYNTAX_PARSE_H

#include "frontend/tree/node.h"

void parse_unit(Context *cx);

// Whether the tree has its final shape only once sema_unit() has called parse_vector_literal().
bool parse_awaits_types(Context *cx);

// Turns a CAST to a vector type into a vector literal, in place, if its operand starts with a
// parenthesis. The parser does so itself wherever it knows the type, which is everywhere but
// after `typeof` or an attribute.
void parse_vector_literal(Context *cx, Node *cast);

// Whether a CAST would be grouped differently if its type were a vector.
bool parse_may_be_vector_literal(const Node *cast);

// The error for a name that is used as a type and never declared.
_Noreturn void parse_fail_unknown_type(Context *cx, Location location, const Name *name);

#endif
