// From cx->tokens to cx->unit.
#ifndef CLOPT_FRONTEND_SYNTAX_PARSE_H
#define CLOPT_FRONTEND_SYNTAX_PARSE_H

#include "frontend/tree/node.h"

void parse_unit(Context *cx);

#endif
