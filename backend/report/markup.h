// The pieces of HTML that do not depend on a report: escaping, highlighting and the style sheet.
#ifndef CLOPT_BACKEND_REPORT_MARKUP_H
#define CLOPT_BACKEND_REPORT_MARKUP_H

#include "backend/diff/outline.h"

// Safe between tags and in quoted attributes.
const char *markup_escape(Context *cx, const char *string);
// Appends a lexeme, or one line's share of it, escaped and highlighted.
void markup_code(Context *cx, Text *out, LexemeKind kind, const char *bytes, size_t length);
// Appends all up to and including <body>.
void markup_begin_page(Context *cx, Text *out, const char *title);

#endif
