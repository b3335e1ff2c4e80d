// Recognizes functions that are declared as before C89: with a list of names for parameters, or
// with no type for the result.
//
//     int f(a, b) int a, b; { ... }        g(int a) { ... }        h();
//
// They are not parsed. In the grammar, they would also make sense of every declaration whose type
// is a macro that the host defines, and so spoil the errors for those.
#include "frontend/syntax/parser.h"

static bool is_specifier(int token) {
    return token == T_BASIC_TYPE || token == T_TYPEDEF_NAME || token == T_QUALIFIER ||
           token == T_STORAGE || token == T_TAG || token == T_ENUM;
}

// The name before the first parenthesis, if only specifiers and stars lead up to it; else 0.
static uint32_t find_name(const Parser *p, uint32_t index) {
    for (int token; is_specifier(token = lexer_classify(p, index)) || token == T_STAR;)
        index +=
            (token == T_TAG || token == T_ENUM) && p->tokens[index + 1].kind != TOKEN_END ? 2 : 1;
    const bool is_called =
        lexer_classify(p, index) == T_IDENTIFIER && lexer_classify(p, index + 1) == T_LEFT_PAREN;
    return is_called ? index : 0;
}

static bool is_list_of_names(const Parser *p, uint32_t open, uint32_t close) {
    for (uint32_t i = open + 1; i < close; i++)
        if (lexer_classify(p, i) != ((i - open) % 2 ? T_IDENTIFIER : T_COMMA))
            return false;
    return (close - open) % 2 == 0;
}

// The first brace or semicolon from `index` on, or the end.
static uint32_t find_break(const Parser *p, uint32_t index) {
    for (int token; (token = lexer_classify(p, index)) != T_END; index++)
        if (token == T_SEMICOLON || token == T_LEFT_BRACE || token == T_RIGHT_BRACE)
            break;
    return index;
}

// Past the declarations that may follow a list of names.
static uint32_t skip_declarations(const Parser *p, uint32_t index) {
    while (is_specifier(lexer_classify(p, index))) {
        const uint32_t end = find_break(p, index);
        if (lexer_classify(p, end) != T_SEMICOLON)
            break;
        index = end + 1;
    }
    return index;
}

Span old_style_find(const Parser *p, uint32_t first) {
    const uint32_t name = find_name(p, first);
    if (!name)
        return (Span){0};
    const bool has_type = is_specifier(lexer_classify(p, first));
    if (has_type && lexer_classify(p, name + 2) != T_IDENTIFIER)
        return (Span){0};
    const uint32_t close = lexer_find_closer(p, name + 1, T_RIGHT_PAREN);
    if (find_break(p, name) <= close)
        return (Span){0};
    const bool has_names = is_list_of_names(p, name + 1, close);
    const bool has_types = close == name + 2 || is_specifier(lexer_classify(p, name + 2));
    if (!has_names && !has_types)
        return (Span){0};
    const uint32_t next = has_names ? skip_declarations(p, close + 1) : close + 1;
    if (has_types && lexer_classify(p, next) == T_SEMICOLON)
        return (Span){name, next};
    if (lexer_classify(p, next) != T_LEFT_BRACE)
        return (Span){0};
    const uint32_t last = lexer_find_closer(p, next, T_RIGHT_BRACE);
    return lexer_classify(p, last) == T_RIGHT_BRACE ? (Span){name, last} : (Span){0};
}
