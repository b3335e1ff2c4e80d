// What the flex rules of scanner.l offer to scan.c.
#ifndef CLOPT_FRONTEND_PREPROCESS_LEXEME_H
#define CLOPT_FRONTEND_PREPROCESS_LEXEME_H

#include "frontend/preprocess/token.h"

// The kinds of lexeme that are no TokenKind.
enum {
    LEXEME_DIGRAPH = TOKEN_PRAGMA_END + 1,
    LEXEME_ESCAPED_NAME, // an identifier with a letter such as \u00E9
    LEXEME_BLANK,
    LEXEME_LINE_END,
    LEXEME_COMMENT,
    LEXEME_UNCLOSED_COMMENT,
    LEXEME_FENCE_OPEN,
    LEXEME_FENCE_CLOSE,
};

typedef struct Lexeme {
    const char *text;
    uint32_t length;
} Lexeme;

// `text` has no line splices, is followed by two NUL bytes, and is written to while it is read.
void *lexeme_reader_create(Context *cx, char *text, size_t length);
// Returns the kind. At TOKEN_END it leaves `lexeme` as it was.
int lexeme_read(Lexeme *lexeme, void *reader);

#endif
