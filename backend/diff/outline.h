// A rough reading of source text, for display only. Unlike the front end it needs no options, takes
// every branch of an #if, and cannot fail.
#ifndef CLOPT_BACKEND_DIFF_OUTLINE_H
#define CLOPT_BACKEND_DIFF_OUTLINE_H

#include "backend/diff/lines.h"

typedef enum LexemeKind {
    LEXEME_BLANK,
    LEXEME_COMMENT,
    LEXEME_DIRECTIVE,
    LEXEME_STRING,
    LEXEME_NUMBER,
    LEXEME_WORD,
    LEXEME_OTHER,
} LexemeKind;

typedef struct Lexeme {
    LexemeKind kind;
    size_t begin, end;
} Lexeme;

// The piece of text that starts at `offset`, which must lie inside it.
Lexeme outline_lexeme(const Text *text, size_t offset);

// For each line, the name of the function whose definition it is part of, or NULL.
const char **outline_functions(Context *cx, const Text *text, size_t line_count);

#endif
