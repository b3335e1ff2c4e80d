// Small questions that the form of the tree answers, with no analysis. Each `_is_` question about
// a node or a symbol is false for NULL, and none looks through parentheses unless it says so.
#ifndef CLOPT_FRONTEND_SEMA_FORM_H
#define CLOPT_FRONTEND_SEMA_FORM_H

#include "frontend/tree/symbol.h"

// ---- Any node ----

// Whether the subtree has a node of that kind.
bool node_holds(const Node *root, NodeKind kind);
// The first static VARIABLE of a subtree, of which a copy of the code would have its own; or NULL.
Node *node_static_variable(const Node *root);
// The child of `parent` that is `node` or lies above it; NULL if there is none.
Node *node_child_holding(const Node *parent, const Node *node);
// The innermost loop around a node, or NULL.
Node *node_enclosing_loop(const Node *node);
// In reverse preorder: an edit that copies one of them leaves those still to come in the tree.
Nodes node_collect_backward(Context *cx, const Node *root, NodeKind kind);
// Whether it is, or lies in, the general code beside a fast path.
bool node_is_in_fallback(const Node *node);
// `if`, ?:, && and ||, whose first child decides which of the others run.
bool node_is_choice(const Node *node);
// The condition of a loop, a choice or a `switch`; otherwise NULL.
const Node *node_condition(const Node *node);
// Whether a FUNCTION or DECLARATION has that keyword among its specifiers.
bool node_has_keyword(const Node *node, const char *keyword);
// Whether it is a cast, a plain assignment or a VARIABLE that converts its value to a scalar type
// which does not depend on that value.
bool node_converts_to_scalar(const Node *node);
// The definitions that a call may run: its own, or all its overloads. None for any other node.
Nodes call_candidates(Context *cx, const Node *node);
// The function or other code, and each function that it may call by way of any others, once.
Nodes function_with_callees(Context *cx, const Node *function);

// ---- Statements ----

// The statements of a block; any other statement alone; none for NULL.
Nodes statement_list(Context *cx, const Node *statement);
// The statement inside any braces that hold nothing else. NULL for NULL.
Node *statement_unbraced(const Node *statement);
// The last statement of a block, of its last block, and so on. NULL for NULL.
Node *statement_final(const Node *statement);
// The plain assignment that is all of a statement, braces and parentheses aside; else NULL.
Node *statement_assignment(const Node *statement);
// `;` and `{}`.
bool statement_is_empty(const Node *statement);
// `case` and `default`.
bool statement_is_case(const Node *statement);
// Whether it is a declaration, or a block with one among its own statements.
bool statement_has_declaration(const Node *statement);
// The VARIABLE of a declaration that has exactly one; else NULL.
Node *statement_variable(const Node *statement);

// The first and third clauses of a `for`; NULL for any other loop.
Node *loop_init(const Node *loop);
Node *loop_step(const Node *loop);

// ---- Expressions ----

// `=`, `+=`, `++` and their kin. The target is the first child.
bool expression_is_assignment(const Node *node);
bool expression_is_comparison(const Node *node);
// && and ||.
bool expression_is_logical(const Node *node);
// A comparison, &&, || or !.
bool expression_is_truth(const Node *node);
// A comparison, a bool, or whatever else a condition, ! or `select` tests. The operands of &&, ||
// and ! count in their place.
bool expression_is_test(const Node *node);
// False for a node that has no type.
bool expression_has_type(const Node *node, TypeKind kind);
// Of a typed expression: not a vector.
bool expression_is_scalar(const Node *node);
// Of pointer or array type.
bool expression_is_address(const Node *node);
// Whether it is a bool that becomes a vector of `type`. True is then 1 or -1 in the lanes, as the
// conversion is spelled, so no rewrite may spell it another way.
bool expression_spreads_bool(const Node *node, const Type *type);
// `base[index]`, if that is how the base is used, parentheses aside; else NULL.
Node *expression_subscript(const Node *base);
// The statement that is an assignment to this lvalue, by `=`, `+=` or the like; else NULL.
Node *expression_store_statement(const Node *lvalue);
// Whether evaluating `root` always evaluates `part`.
bool expression_is_always_evaluated(const Node *part, const Node *root);
// The operands of `a, b, c` in order, without parentheses; none for NULL.
Nodes expression_comma_operands(Context *cx, const Node *expression);
// The expression inside any parentheses, and unary + and -.
Node *expression_strip_signs(const Node *expression);
// Whether a compiler may take it for a constant expression, though its value may not be known here.
// A call in its place would be none, and would gain nothing.
bool expression_may_be_constant(const Node *expression);
// Whether some double in it is more than a literal. A device without doubles reads `0.5` as a
// float but refuses the type's name, so a rewrite may spell that only where the author has.
bool expression_needs_double(const Node *expression);

// Whether an item of an initializer list gives just the one element or member of `type` in whose
// place it stands. Not so with a designator, with braces left out, or in `char name[] = {"abc"}`.
bool initializer_gives_one(const Node *item, const Type *type);

// ---- Symbols and types ----

// A variable or a parameter.
bool symbol_is_variable(const Symbol *symbol);
// Whether it stands for all the overloads of a name.
bool symbol_is_overloaded(const Symbol *symbol);
// One of which each run of its function has a copy, in private memory.
bool symbol_is_private(const Symbol *symbol);
// A kernel that only the host starts. One that a function calls gets its arguments and its group
// from that caller, as a helper does.
bool symbol_is_entry_point(const Symbol *symbol);
// A parameter of an entry point that keeps the host's value.
bool symbol_is_fixed_argument(const Symbol *symbol);
// Whether it is assigned after its initializer, or could be through a pointer.
bool symbol_may_change(const Symbol *symbol);

// A pointer or an array.
bool type_is_address(const Type *type);
// The element of an array of any rank; any other type itself.
const Type *type_innermost(const Type *type);

#endif
