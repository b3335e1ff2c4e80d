// Reads the spellings of integers and characters.
#include "frontend/preprocess/spelling.h"

#include <string.h>

// 16 for what is no digit.
static unsigned digit_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    const char lower = (char)(digit | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a') + 10 : 16;
}

static IntegerLiteral read_digits(const char *text, unsigned base, size_t most) {
    IntegerLiteral integer = {.is_decimal = base == 10};
    for (; most > 0 && digit_value(*text) < base; text++, most--)
        integer.is_too_large |=
            __builtin_mul_overflow(integer.value, base, &integer.value) ||
            __builtin_add_overflow(integer.value, digit_value(*text), &integer.value);
    integer.rest = text;
    return integer;
}

const char *spelling_skip_digits(const char *text, unsigned base) {
    return read_digits(text, base, SIZE_MAX).rest;
}

static IntegerLiteral read_magnitude(const char *text) {
    if (text[0] != '0')
        return read_digits(text, 10, SIZE_MAX);
    const char letter = (char)(text[1] | 0x20);
    const unsigned base = letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
    const bool has_prefix = base != 8 && digit_value(text[2]) < base;
    return has_prefix ? read_digits(text + 2, base, SIZE_MAX) : read_digits(text, 8, SIZE_MAX);
}

static void take_unsigned(IntegerLiteral *integer) {
    if (!integer->is_unsigned && (*integer->rest == 'u' || *integer->rest == 'U')) {
        integer->is_unsigned = true;
        integer->rest++;
    }
}

IntegerLiteral spelling_read_integer(const char *spelling) {
    IntegerLiteral integer = read_magnitude(spelling);
    take_unsigned(&integer);
    if (*integer.rest == 'l' || *integer.rest == 'L')
        integer.longs = integer.rest[1] == integer.rest[0] ? 2 : 1;
    integer.rest += integer.longs;
    take_unsigned(&integer);
    return integer;
}

bool spelling_next_character(const char **text, uint32_t *code) {
    const char *at = *text;
    if (at[0] != '\\' || !at[1]) {
        *code = (unsigned char)at[0];
        *text = at + 1;
        return true;
    }
    const bool is_universal = at[1] == 'u' || at[1] == 'U';
    if (is_universal || at[1] == 'x' || digit_value(at[1]) < 8) {
        const size_t most = at[1] == 'u' ? 4 : at[1] == 'U' ? 8 : SIZE_MAX;
        const IntegerLiteral number =
            digit_value(at[1]) < 8 ? read_digits(at + 1, 8, 3) : read_digits(at + 2, 16, most);
        *code = (uint32_t)number.value;
        *text = number.rest;
        return !is_universal && number.value <= UINT8_MAX;
    }
    static const char letters[] = "abefnrtv\\'\"?", meanings[] = "\a\b\033\f\n\r\t\v\\'\"?";
    const char *letter = strchr(letters, at[1]);
    *code = (unsigned char)(letter ? meanings[letter - letters] : at[1]);
    *text = at + 2;
    return letter != NULL;
}

CharacterLiteral spelling_read_character(const char *spelling) {
    const bool is_wide = spelling[0] != '\'';
    uint32_t bits = 0, count = 0;
    bool is_plain = !is_wide;
    for (const char *at = spelling + 1 + is_wide; *at && *at != '\''; count++) {
        uint32_t code;
        is_plain &= spelling_next_character(&at, &code);
        bits = is_wide ? code : bits << 8 | (code & UINT8_MAX);
    }
    // A char is signed.
    if (!is_wide && count == 1 && bits > INT8_MAX)
        bits |= ~(uint32_t)UINT8_MAX;
    return (CharacterLiteral){(int32_t)bits, is_plain && count == 1};
}

int64_t spelling_string_size(const char *spelling) {
    int64_t size = 1;
    while (*spelling == '"') {
        uint32_t code;
        for (spelling++; *spelling && *spelling != '"'; size++)
            if (!spelling_next_character(&spelling, &code))
                return -1;
        spelling += *spelling == '"';
        spelling += *spelling == ' ';
    }
    return *spelling ? -1 : size;
}
