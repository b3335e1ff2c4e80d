// The two halves of printing a node, which call each other: copying (tree.c) and formatting
// (format.c).
#ifndef CLOPT_BACKEND_PRINT_TREE_H
#define CLOPT_BACKEND_PRINT_TREE_H

#include "backend/print/writer.h"

// Prints a node that stands where it was parsed, or the start of whose line is already set.
void print_in_place(Writer *writer, const Node *node);
// Prints a node anywhere else.
void print_node(Writer *writer, const Node *node);
// Likewise, with the parentheses that its parent calls for.
void print_child(Writer *writer, const Node *parent, uint32_t index);
// Prints statements one to a line, with their comments, between new braces.
void print_braced(Writer *writer, Node *const *statements, uint32_t count, Span origin);
// Prints a statement on a line of its own at the current indent, with its comments.
void print_on_own_line(Writer *writer, const Node *statement);

// Spells a node from its kind, whatever text it once had.
void format_node(Writer *writer, const Node *node);

// Indents by one level, and returns the indent to go back to.
const char *print_indent(Writer *writer);

#endif
