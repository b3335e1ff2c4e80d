// Reads the preprocessing tokens of one text, one token ahead.
#ifndef CLOPT_FRONTEND_PREPROCESS_SCAN_H
#define CLOPT_FRONTEND_PREPROCESS_SCAN_H

#include "frontend/preprocess/preprocess.h"

// Bytes of the source that the rules do not see: a line splice, or the tail of a trigraph.
typedef struct Cut {
    uint32_t place; // twice the offset of the next character; one more if inside that character
    uint32_t length;
} Cut;

typedef struct Scanner {
    Token token;         // the next one; TOKEN_END starts a line
    Location line_begin; // if it starts a line: where that begins,
    Location line_end;   // and where the line of the token before it ends

    Context *cx;
    void *reader;
    const char *text; // without the cuts
    uint32_t length;
    Location base; // 0 if tokens have no location
    VECTOR(Cut) cuts;
    uint32_t cuts_passed, bytes_cut;
    Name **short_names;         // by their one character; NULL for a short text
    VECTOR(Extent) wide_blanks; // runs of blanks that hold a no-break space or its like
    uint8_t fence;              // TOKEN_FENCED or 0
} Scanner;

void scanner_open(Context *cx, Scanner *scanner, const Source *source);
// Returns the next token, and reads the one after it.
Token scanner_take(Scanner *scanner);
// Replaces the contents of `line` with the tokens up to the next line.
void scanner_take_line(Scanner *scanner, Tokens *line);

static inline bool scanner_at_line_start(const Scanner *scanner) {
    return scanner->token.flags & TOKEN_STARTS_LINE;
}

// For a punctuator of one character.
static inline bool token_is(const Token *token, char punctuator) {
    return token->kind == TOKEN_PUNCTUATOR && token->name->text[0] == punctuator &&
           token->name->length == 1;
}

static inline bool scanner_at_directive(const Scanner *scanner) {
    return scanner_at_line_start(scanner) && token_is(&scanner->token, '#');
}

static inline bool line_has_word(const Tokens *line, size_t index, const char *word) {
    return index < line->count && name_is(line->items[index].name, word);
}

// A path as a string literal, which may also stand in a comment: control characters become `?`.
const char *scan_quote_path(Context *cx, const char *path);

// The spellings, with one blank where the source has any.
const char *tokens_spell(Context *cx, const Token *tokens, size_t count);

#endif
