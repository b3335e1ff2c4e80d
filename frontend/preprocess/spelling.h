// Reads the spellings of integers and characters, for #if and for the type checker alike.
#ifndef CLOPT_FRONTEND_PREPROCESS_SPELLING_H
#define CLOPT_FRONTEND_PREPROCESS_SPELLING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct IntegerLiteral {
    uint64_t value;
    bool is_decimal, is_too_large;
    bool is_unsigned; // by its suffix
    size_t longs;     // how many times the suffix says `l`
    const char *rest; // what follows the suffix: nothing, in a plain integer
} IntegerLiteral;

IntegerLiteral spelling_read_integer(const char *spelling);
// Past the digits of a base that `text` starts with.
const char *spelling_skip_digits(const char *text, unsigned base);

// Reads one character, which may be an escape, and moves past it. Returns whether it is a plain
// byte.
bool spelling_next_character(const char **text, uint32_t *code);

typedef struct CharacterLiteral {
    int32_t value;    // as clang has it
    bool is_portable; // as it is for one plain byte
} CharacterLiteral;

CharacterLiteral spelling_read_character(const char *spelling);
// The bytes of adjacent string literals, which blanks join, and of their terminator; -1 if that is
// up to the compiler.
int64_t spelling_string_size(const char *spelling);

#endif
