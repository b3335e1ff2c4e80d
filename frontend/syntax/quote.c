// Templates. A pattern is parsed once for each combination of kinds of holes, into a tree in which
// the holes are names such as `$1`. Every use copies that tree and fills them.
#include "frontend/syntax/quote.h"

#include <stdlib.h>

#include "frontend/preprocess/preprocess.h"
#include "frontend/sema/sema.h"
#include "frontend/syntax/parser.h"
#include "frontend/tree/edit.h"

typedef struct Quote {
    Context *cx;
    const char *pattern;
    Node *const *holes;
    size_t count;
} Quote;

static bool is_hole(const Name *name) {
    return name && name->text[0] == '$';
}

static Node *hole_named(const Quote *request, const Name *name) {
    const size_t number = strtoul(name->text + 1, NULL, 10);
    if (number < 1 || number > request->count)
        context_fail(request->cx, 0, "the template `%s` is given no %s", request->pattern,
                     name->text);
    return request->holes[number - 1];
}

static int token_of_hole(const Node *hole) {
    if (node_is(hole, NODE_TYPE_NAME))
        return T_TYPEDEF_NAME;
    return hole && node_is_statement(hole) ? T_STATEMENT_HOLE : T_IDENTIFIER;
}

// Appends the tokens of `_Pragma("unroll 4")` as the preprocessor would make them.
static void append_pragma(Context *cx, Tokens *tokens, const Name *string) {
    const Tokens words = scan_string(cx, string_copy(cx, string->text + 1, string->length - 2));
    words.items[0].kind = TOKEN_LOOP_PRAGMA;
    VECTOR_LAST(&words).kind = TOKEN_PRAGMA_END;
    FOR_EACH (word, &words)
        VECTOR_PUSH(cx, tokens, *word);
}

static Tokens scan_pattern(Context *cx, const char *pattern) {
    const Tokens scanned = scan_string(cx, pattern);
    Tokens tokens = {0};
    VECTOR_PUSH(cx, &tokens, (Token){0});
    for (size_t i = 0; i < scanned.count; i++) {
        if (name_is(scanned.items[i].name, "_Pragma") && i + 4 < scanned.count) {
            append_pragma(cx, &tokens, scanned.items[i + 2].name);
            i += 3;
        } else {
            VECTOR_PUSH(cx, &tokens, scanned.items[i]);
        }
    }
    return tokens;
}

static Node *parse_pattern(const Quote *request, QuoteKind kind) {
    static const int starts[] = {[QUOTE_EXPRESSION] = T_START_EXPRESSION,
                                 [QUOTE_STATEMENT] = T_START_STATEMENT,
                                 [QUOTE_ATTRIBUTE] = T_START_ATTRIBUTE};
    const Tokens tokens = scan_pattern(request->cx, request->pattern);
    Parser parser = parser_create(request->cx, tokens.items, starts[kind]);
    parser_open_scope(&parser);
    FOR_EACH (token, &tokens) {
        if (token->kind != TOKEN_IDENTIFIER || !is_hole(token->name))
            continue;
        const Node *hole = hole_named(request, token->name);
        Meaning *meaning = NEW(request->cx, Meaning);
        meaning->token = token_of_hole(hole);
        meaning->is_vector = hole && hole->type && hole->type->kind == TYPE_VECTOR;
        parser_bind(&parser, token->name, meaning);
    }
    Node *template = parser_run(&parser);
    parser_close_scope(&parser);
    return template;
}

// The key holds all that the parse depends on, and a line end, which no name in a program can.
static const Node *find_template(const Quote *request, QuoteKind kind) {
    char key[256] = {'\n', (char)('0' + kind)};
    const size_t length = strlen(request->pattern), prefix = 2 + request->count;
    if (prefix + length >= sizeof key)
        return parse_pattern(request, kind);
    for (size_t i = 0; i < request->count; i++) {
        const Node *hole = request->holes[i];
        const int token = token_of_hole(hole);
        const bool is_vector =
            token == T_TYPEDEF_NAME && hole->type && hole->type->kind == TYPE_VECTOR;
        key[2 + i] = (char)(is_vector ? -token : token);
    }
    memcpy(key + prefix, request->pattern, length + 1);
    Name *name = name_intern(request->cx, key, prefix + length);
    if (!name->meaning) {
        Meaning *meaning = NEW(request->cx, Meaning);
        meaning->template = parse_pattern(request, kind);
        name->meaning = meaning;
    }
    return name->meaning->template;
}

static Node *fresh(Context *cx, NodeKind kind, uint32_t capacity) {
    Node *node = node_create(cx, kind, (Span){0}, capacity, NULL);
    node->flags = NODE_FRESH;
    node->count = 0;
    return node;
}

static Node *instantiate(const Quote *request, const Node *model);

static void append_unless_present(Context *cx, Node *list, Node *word) {
    for (uint32_t i = 0; word->kind == NODE_KEYWORD && i < list->count; i++)
        if (list->children[i]->name == word->name)
            return;
    node_append(cx, list, edit_adopt(cx, word));
}

// What a type hole brings to the declaration or type name that it starts.
typedef struct TypeHole {
    Node *specifiers;
    const Node *declarator; // its own pointers and arrays, which go around the template's
    Nodes qualifiers;       // the template's, where they belong to the hole's outermost pointer
} TypeHole;

// A copy of a hole's declarator, with `inner` where the name would stand.
static Node *wrap(Context *cx, const Node *outer, Node *inner, Nodes *qualifiers) {
    if (!outer)
        return inner;
    const uint32_t place = outer->kind == NODE_DECLARED_POINTER ? POINTER_INNER : 0;
    Node *wrapped = wrap(cx, outer->children[place], inner, qualifiers);
    if (outer->kind == NODE_DECLARED_ARRAY && node_is(wrapped, NODE_DECLARED_POINTER)) {
        Node *paren = fresh(cx, NODE_DECLARED_PAREN, 1);
        node_append(cx, paren, wrapped);
        wrapped = paren;
    }
    Node *copy = fresh(cx, outer->kind, outer->count);
    for (uint32_t i = 0; i < outer->count; i++)
        node_append(cx, copy, i == place ? wrapped : node_clone(cx, outer->children[i]));
    if (outer->kind == NODE_DECLARED_POINTER && qualifiers->count > 0) {
        Node *list = copy->children[POINTER_QUALIFIERS];
        if (!list)
            list = edit_set_child(cx, copy, POINTER_QUALIFIERS, fresh(cx, NODE_LIST, 0));
        FOR_EACH (qualifier, qualifiers)
            append_unless_present(cx, list, *qualifier);
        qualifiers->count = 0;
    }
    return copy;
}

static Node *wrap_in_hole(const Quote *request, const TypeHole *hole, const Node *declarator) {
    Nodes qualifiers = hole->qualifiers;
    return wrap(request->cx, hole->declarator, instantiate(request, declarator), &qualifiers);
}

static bool has_pointer(const Node *declarator) {
    while (declarator && declarator->kind != NODE_DECLARED_POINTER)
        declarator = declarator->children[0];
    return declarator != NULL;
}

// The hole acts as a typedef name would: in `const $1 p`, a pointer is const, not its element.
static TypeHole expand_specifiers(const Quote *request, const Node *model, const Node *type_name) {
    Context *cx = request->cx;
    TypeHole hole = {fresh(cx, NODE_LIST, model->count), type_name->children[DECLARATOR], {0}};
    FOR_EACH_CHILD (specifier, model) {
        if (specifier->kind == NODE_TYPEDEF_NAME) {
            FOR_EACH_CHILD (word, type_name->children[SPECIFIERS])
                if (name_is(word->name, "long"))
                    node_append(cx, hole.specifiers, node_clone(cx, word));
                else
                    append_unless_present(cx, hole.specifiers, word);
            continue;
        }
        Node *word = instantiate(request, specifier);
        if (word->kind == NODE_KEYWORD && word->name->meaning->token == T_QUALIFIER &&
            has_pointer(hole.declarator))
            VECTOR_PUSH(cx, &hole.qualifiers, word);
        else
            append_unless_present(cx, hole.specifiers, word);
    }
    return hole;
}

// The TYPE_NAME for the hole among a node's specifiers; NULL if there is none.
static const Node *type_hole_of(const Quote *request, const Node *model) {
    if (model->kind != NODE_DECLARATION && model->kind != NODE_TYPE_NAME &&
        model->kind != NODE_PARAMETER)
        return NULL;
    FOR_EACH_CHILD (specifier, model->children[SPECIFIERS])
        if (specifier->kind == NODE_TYPEDEF_NAME && is_hole(specifier->name))
            return hole_named(request, specifier->name);
    return NULL;
}

static Node *copy_without_children(const Quote *request, const Node *model) {
    Node *node = fresh(request->cx, model->kind, model->count);
    node->op = model->op;
    node->name = is_hole(model->name) ? hole_named(request, model->name)->name : model->name;
    if (model->kind == NODE_NAME && node_is(model->parent, NODE_CALL) &&
        model->parent->children[0] == model)
        node->flags |= NODE_BUILTIN;
    return node;
}

static void append_children(const Quote *request, Node *node, const Node *model) {
    while (node->count < model->count)
        node_append(request->cx, node, instantiate(request, model->children[node->count]));
}

static void append_type_hole(const Quote *request, Node *node, const Node *model,
                             const Node *type_name) {
    const TypeHole hole = expand_specifiers(request, model->children[SPECIFIERS], type_name);
    node_append(request->cx, node, hole.specifiers);
    if (model->kind != NODE_DECLARATION) {
        node_append(request->cx, node, wrap_in_hole(request, &hole, model->children[DECLARATOR]));
        return;
    }
    for (uint32_t i = 1; i < model->count; i++) {
        const Node *original = model->children[i];
        Node *variable = copy_without_children(request, original);
        node_append(request->cx, variable,
                    wrap_in_hole(request, &hole, original->children[VARIABLE_DECLARATOR]));
        append_children(request, variable, original);
        node_append(request->cx, node, variable);
    }
}

static Node *instantiate(const Quote *request, const Node *model) {
    if (!model)
        return NULL;
    if (is_hole(model->name) && (model->kind == NODE_NAME || model->kind == NODE_EMPTY))
        return edit_adopt(request->cx, hole_named(request, model->name));
    Node *node = copy_without_children(request, model);
    const Node *type_name = type_hole_of(request, model);
    if (type_name)
        append_type_hole(request, node, model, type_name);
    append_children(request, node, model);
    if (node->kind != NODE_ATTRIBUTED || !node_is_loop(node->children[1]))
        return node;
    // Hints before a hole that holds a loop are the loop's.
    Node *loop = node->children[1];
    loop->parent = NULL;
    edit_set_child(request->cx, loop, LOOP_HINTS, node->children[0]);
    return loop;
}

Node *quote(Context *cx, QuoteKind kind, const char *pattern, Node *const *holes, size_t count) {
    const Quote request = {cx, pattern, holes, count};
    Node *node = instantiate(&request, find_template(&request, kind));
    if (kind == QUOTE_EXPRESSION)
        sema_expression(cx, node);
    return node;
}
