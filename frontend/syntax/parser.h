// The parser's state, shared by the grammar, its lexer and its actions.
#ifndef CLOPT_FRONTEND_SYNTAX_PARSER_H
#define CLOPT_FRONTEND_SYNTAX_PARSER_H

#include "frontend/syntax/parse.h"
#include "grammar.h"

// What a name is to the grammar. A name that is not declared has none.
typedef struct Meaning {
    int token;
    Operator op;        // of a compound assignment
    bool is_vector;     // a typedef name for a vector
    bool is_contextual; // a keyword only where it could not be a name
    Node *template;     // of the names under which quote() keeps its parsed patterns
} Meaning;

typedef struct Shadowed {
    Name *name; // NULL where a scope opens
    Meaning *meaning;
} Shadowed;

struct Parser {
    Context *cx;
    const Token *tokens; // [0] is a dummy; the last is TOKEN_END
    bool is_template;
    int start;     // the token that selects what to parse, until it has been delivered
    uint32_t next; // the index of the next token
    uint32_t item; // the index of the token that starts the unit's latest item; 0 in a template
    Node *result;

    VECTOR(Shadowed) shadowed;
    Meaning *variable, *type, *vector_type;

    uint32_t attributes_end; // past the run of attributes last looked through
    bool attributes_are_hints;
};

// `start` is one of the T_START_ tokens.
Parser parser_create(Context *cx, const Token *tokens, int start);
Node *parser_run(Parser *p);

// Gives a name a meaning until the current scope closes.
void parser_bind(Parser *p, Name *name, Meaning *meaning);
void parser_open_scope(Parser *p);
void parser_close_scope(Parser *p);

ptrdiff_t parser_next_capacity(Parser *p, ptrdiff_t capacity);
void *parser_grow_stack(Parser *p, const void *stack, size_t used, size_t size);

// lexer.c
void lexer_define_keywords(Context *cx);
int lexer_next(Parser *p, Span *span);
// The grammar's token for the one at an index; T_GRAMMAR_UNDEF if it has none.
int lexer_classify(const Parser *p, uint32_t index);
// The index of the first `closer` from `index` on that leaves no bracket open, or of the end.
uint32_t lexer_find_closer(const Parser *p, uint32_t index, int closer);
// Consumes tokens through the first `closer` that leaves no bracket open. Returns its index.
uint32_t lexer_skip_through(Parser *p, int closer);
// Consumes the words that name an integer type.
void lexer_skip_type(Parser *p);

// old_style.c. If such a function starts at `first`: its name and its last token. Else empty.
Span old_style_find(const Parser *p, uint32_t first);

// errors.c
_Noreturn void parser_fail(Parser *p, uint32_t token, const char *message);
// Explains why a token cannot come next. `expected` has, by token, the names of those that could.
_Noreturn void parser_reject(Parser *p, uint32_t token, const char *const *expected);

#endif
