// The syntax tree. It keeps the source's shape (parentheses, `+=`, spellings), and every node has
// one array of children in source order, so walking, cloning and comparing are written once.
// Names mean what they would mean in the printed text; sema_function() binds them again.
#ifndef CLOPT_FRONTEND_TREE_NODE_H
#define CLOPT_FRONTEND_TREE_NODE_H

#include "frontend/preprocess/token.h"

// Children are listed in brackets; those marked ? may be NULL.
typedef enum NodeKind {
    // Expressions
    NODE_NAME,             // name, symbol
    NODE_NUMBER,           // name is the spelling; never negative
    NODE_CHARACTER,        // name is the spelling
    NODE_STRING,           // name is the spellings of adjacent literals, joined by blanks
    NODE_PAREN,            // [expression]
    NODE_UNARY,            // op [operand]
    NODE_POSTFIX,          // op [operand]
    NODE_BINARY,           // op [left, right]; also && || and the comma
    NODE_ASSIGN,           // op [target, value]; OP_NONE for =, OP_ADD for +=, ...
    NODE_CONDITIONAL,      // [condition, then?, else]
    NODE_CAST,             // [TYPE_NAME, operand]
    NODE_VECTOR,           // [TYPE_NAME, element...]: (float4)(a, b.xy, c) and (float4)(a)
    NODE_COMPOUND_LITERAL, // [TYPE_NAME, INITIALIZERS]
    NODE_CALL,             // [callee, argument...]
    NODE_INDEX,            // [base, index]
    NODE_MEMBER,           // op, name [base]; a swizzle if the base is a vector
    NODE_SIZEOF,           // name is the keyword: sizeof, vec_step, _Alignof [TYPE_NAME or operand]
    NODE_BLOCK_VALUE,      // [BLOCK]: a statement expression
    NODE_OPAQUE,           // tokens that are not looked into, such as asm; freezes its function

    // Statements. A DECLARATION is one too.
    NODE_BLOCK,      // [statement...]
    NODE_EXPRESSION, // [expression]
    NODE_EMPTY,      // ;
    NODE_IF,         // [condition, then, else?]
    NODE_SWITCH,     // [value, body]
    NODE_CASE,       // [value, last of a range?, statement]
    NODE_DEFAULT,    // [statement]
    NODE_LABEL,      // name [statement]
    NODE_FOR,        // [hints?, DECLARATION or EXPRESSION or EMPTY, condition?, step?, body]
    NODE_WHILE,      // [hints?, condition, body]
    NODE_DO,         // [hints?, body, condition]
    NODE_GOTO,       // name
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,     // [value?]
    NODE_ATTRIBUTED, // [LIST of ATTRIBUTE, statement], for a statement that is no loop

    // Declarations
    NODE_DECLARATION, // [specifiers, VARIABLE...]; specifiers are a LIST
    NODE_VARIABLE,    // name, symbol [declarator, attributes?, initializer?]; typedefs, members too
    NODE_FUNCTION,    // name, symbol [specifiers, declarator, attributes?, BLOCK]
    NODE_PARAMETER,   // name?, symbol? [specifiers, declarator?, attributes?]; `...` is a KEYWORD
    NODE_TYPE_NAME,   // [specifiers, declarator?]
    NODE_STATIC_ASSERT, // name is the keyword [condition, message?]
    NODE_UNIT,          // [DECLARATION, FUNCTION, STATIC_ASSERT, EMPTY or OPAQUE...]

    // Specifiers
    NODE_KEYWORD,        // name: int, const, __global, __kernel, typedef, ...
    NODE_TYPEDEF_NAME,   // name, symbol; also float4, uint and the like
    NODE_TAGGED,         // op, name? [attributes?, MEMBERS?]: a struct, union or enum
    NODE_MEMBERS,        // [DECLARATION... or ENUMERATOR...]
    NODE_ENUMERATOR,     // name, symbol [value?]
    NODE_TYPEOF,         // name is the keyword [TYPE_NAME or expression]
    NODE_ATTRIBUTE,      // [ATTRIBUTE_ITEM...]: __attribute__((...))
    NODE_ATTRIBUTE_ITEM, // name [argument...]

    // Declarators
    NODE_DECLARED_NAME,     // name
    NODE_DECLARED_POINTER,  // [qualifiers?, declarator?]
    NODE_DECLARED_ARRAY,    // [declarator?, qualifiers?, length?]
    NODE_DECLARED_FUNCTION, // [declarator?, PARAMETER...]
    NODE_DECLARED_PAREN,    // [declarator]

    // Parts
    NODE_LIST,         // [item...], side by side: specifiers, qualifiers, attributes, loop hints
    NODE_LOOP_PRAGMA,  // name as in TOKEN_LOOP_PRAGMA [count?]; a hint, as an ATTRIBUTE may be
    NODE_INITIALIZERS, // [initializer...] in braces
    NODE_DESIGNATED,   // [DESIGNATOR..., initializer]
    NODE_DESIGNATOR,   // name for .member; else [index, last of a range?]
} NodeKind;

// The children of the kinds that have a fixed number.
enum { OPERAND = 0, LEFT = 0, RIGHT = 1, CAST_TYPE = 0, CAST_OPERAND = 1 };
enum { INDEX_BASE, INDEX_VALUE };
enum { IF_CONDITION, IF_THEN, IF_ELSE }; // also of NODE_CONDITIONAL
enum { SWITCH_VALUE, SWITCH_BODY };
enum { CASE_VALUE, CASE_LAST, CASE_BODY };
enum { LOOP_HINTS, FOR_INIT, FOR_CONDITION, FOR_STEP, FOR_BODY };
enum { WHILE_CONDITION = 1, WHILE_BODY, DO_BODY = 1, DO_CONDITION };
enum { SPECIFIERS, DECLARATOR, ATTRIBUTES, FUNCTION_BODY }; // FUNCTION, PARAMETER, TYPE_NAME
enum { VARIABLE_DECLARATOR, VARIABLE_ATTRIBUTES, VARIABLE_INITIALIZER };
enum { POINTER_QUALIFIERS, POINTER_INNER };
enum { ARRAY_INNER, ARRAY_QUALIFIERS, ARRAY_LENGTH };
enum { TAGGED_ATTRIBUTES, TAGGED_MEMBERS };

typedef enum Operator {
    OP_NONE,
    // Binary
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_AND,
    OP_OR,
    OP_COMMA,
    // Unary
    OP_PLUS,
    OP_NEGATE,
    OP_NOT,
    OP_COMPLEMENT,
    OP_ADDRESS,
    OP_DEREFERENCE,
    OP_INCREMENT,
    OP_DECREMENT,
    // Of NODE_MEMBER and NODE_TAGGED
    OP_DOT,
    OP_ARROW,
    OP_STRUCT,
    OP_UNION,
    OP_ENUM,
} Operator;

typedef enum NodeFlag {
    NODE_FRESH = 1 << 0,    // made by a pass: `span` tells where it came from, not its text
    NODE_DIRTY = 1 << 1,    // something below it changed
    NODE_FALLBACK = 1 << 2, // the general code beside a tested fast path: passes leave it alone
    NODE_FROZEN = 1 << 3,   // on a FUNCTION that holds an OPAQUE node
    NODE_BUILTIN = 1 << 4,  // on a NAME that a template calls: it must mean the built-in
    NODE_ADDED = 1 << 5,    // on a FUNCTION that the source did not have
    // This bit and those above it are for the tree's users; clones keep them.
    NODE_FIRST_ANNOTATION = 1 << 6,
} NodeFlag;

typedef struct Symbol Symbol;
typedef struct Type Type;

struct Node {
    NodeKind kind : 8;
    Operator op : 8;
    unsigned flags : 16; // NodeFlag bits
    uint32_t count;
    Node **children;
    Node *parent;
    Span span;
    Name *name;
    Symbol *symbol;
    // Of an expression, before any conversion that its context applies (an array is an array); of
    // a VARIABLE, PARAMETER, FUNCTION or TYPE_NAME, the type that it declares.
    const Type *type;
    const struct Places *places; // once a child changes: where the original children stood
    const char *comment;         // on a statement: see edit_comment()
    uint32_t capacity;           // of `children`
    uint32_t index_hint;         // where in its parent it last stood
};

typedef struct Places {
    uint32_t count;
    Span spans[];
} Places;

typedef VECTOR(Node *) Nodes;

// For the parser and the builders. Passes change a tree through edit.h only.
Node *node_create(Context *cx, NodeKind kind, Span span, uint32_t count, Node *const *children);
void node_append(Context *cx, Node *parent, Node *child);

// A deep copy with no parent. It keeps types, symbols and its claim to the original's text.
Node *node_clone(Context *cx, const Node *node);
// Same shape and spellings, parentheses aside. It compares names, not what they are bound to.
bool node_equal(const Node *left, const Node *right);

bool node_is_expression(const Node *node);
bool node_is_statement(const Node *node);
bool node_is_loop(const Node *node);
// These three are false for NULL.
bool node_is(const Node *node, NodeKind kind);
bool node_is_unary(const Node *node, Operator op);
bool node_is_binary(const Node *node, Operator op);

// The expression inside any parentheses, and the parent outside them.
Node *node_strip(const Node *node);
Node *node_user(const Node *node);

uint32_t node_index(const Node *node);
// False once an edit has taken the node, or an ancestor, out of the unit.
bool node_is_live(const Node *node);
// Whether `node` is `ancestor` or lies below it.
bool node_contains(const Node *ancestor, const Node *node);
// The nearest proper ancestor of a kind, or NULL.
Node *node_enclosing(const Node *node, NodeKind kind);
// The nearest statement, which may be the node itself.
Node *node_statement(const Node *node);
size_t node_size(const Node *node);
// Where to point at it. A fresh node without an origin borrows its parent's.
Location node_location(const Context *cx, const Node *node);

// Preorder traversal without recursion. Both return NULL past the end of `root`.
Node *node_next(const Node *root, const Node *node);
Node *node_skip(const Node *root, const Node *node); // the next that is not below `node`

// NOLINTBEGIN(bugprone-macro-parentheses): `node` and `child` are declarators
// Every node of a subtree, `root` first. The body must not edit the tree: collect, then edit.
#define FOR_EACH_NODE(node, root)                                                                  \
    for (Node *node##_root = (Node *)(root), *node = node##_root; node;                            \
         node = node_next(node##_root, node))

// The children that are not NULL.
#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Node *child = node_child_from(parent, 0); child;                                          \
         child = node_child_from(parent, node_index(child) + 1))
// NOLINTEND(bugprone-macro-parentheses)

Node *node_child_from(const Node *parent, uint32_t index);
// The nodes of one kind in a subtree, in preorder.
Nodes node_collect(Context *cx, const Node *root, NodeKind kind);

Node *loop_body(const Node *loop);
Node *loop_condition(const Node *loop);
// The NODE_DECLARED_NAME inside a declarator, or NULL for an abstract one.
Node *declarator_name(const Node *declarator);
// The NODE_DECLARED_FUNCTION of a definition: its children from 1 on are the parameters.
Node *function_declarator(const Node *function);
// The named parameters of a definition; none for (void).
Nodes function_parameters(Context *cx, const Node *function);
// The ATTRIBUTE_ITEM of that name, with or without underscores around it, on a FUNCTION,
// VARIABLE, PARAMETER or loop; or NULL.
Node *node_attribute(const Node *node, const char *name);

#endif
