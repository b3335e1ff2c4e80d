// The only ways in which passes change a tree. Each marks the ancestors dirty, for the printer,
// and can be undone.
//
// A node that has or ever had a parent is cloned when it is put somewhere, here as in build.h and
// quote.h. So a subtree can be reused freely, and what an edit returns is the node now in the tree.
#ifndef CLOPT_FRONTEND_TREE_EDIT_H
#define CLOPT_FRONTEND_TREE_EDIT_H

#include "frontend/tree/node.h"

// A fresh replacement takes the old node's origin, and so its comments. It may be NULL where the
// child is optional.
Node *edit_replace(Context *cx, Node *old, Node *replacement);
Node *edit_set_child(Context *cx, Node *parent, uint32_t index, Node *child);
// For kinds with any number of children.
Node *edit_insert_child(Context *cx, Node *parent, uint32_t index, Node *child);

// These take a statement anywhere: where only one statement may stand, it gets a block.
Node *edit_insert_before(Context *cx, Node *statement, Node *added);
Node *edit_insert_after(Context *cx, Node *statement, Node *added);
// Puts the statements of `block` in place of `statement`, without their braces. The caller sees
// to it that their declarations do not clash.
void edit_splice(Context *cx, Node *statement, const Node *block);

// Removes a statement, or an item of a list. The last VARIABLE takes its DECLARATION along.
void edit_remove(Context *cx, Node *node);

// Renames a NAME, VARIABLE, PARAMETER, FUNCTION, LABEL or GOTO in place; no other node follows.
void edit_rename(Context *cx, Node *node, Name *name);

// Has `// text` printed above a statement that starts a line, which the braces of a body do not.
// Clones and replacements keep it, and the first of them in a function shows it. It is no change to
// the unit. Returns the statement.
Node *edit_comment(Context *cx, Node *statement, const char *text);

typedef size_t EditMark;
EditMark edit_mark(const Context *cx);
void edit_undo(Context *cx, EditMark mark);
// Whether the unit has changed since; edits to trees outside it do not count.
bool edit_changed_since(const Context *cx, EditMark mark);

// Whether any of those changes lies in one of the source's declarations other than `function`.
bool edit_strayed_since(const Context *cx, EditMark mark, const Node *function);

// The node itself if it is free to be given a parent, else a clone. NULL for NULL.
Node *edit_adopt(Context *cx, Node *node);
// Lets a fresh node stand for `origin` in remarks, and carry its comments. Returns the node.
Node *edit_set_origin(Node *fresh, const Node *origin);

#endif
