// Reading and writing the spellings of literals.
#include "frontend/sema/literal.h"

#include <ctype.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "frontend/options.h"
#include "frontend/sema/constant.h"

typedef struct Integer {
    uint64_t value;
    unsigned base;
    bool is_too_large;
    const char *suffix; // the first character that is no digit
} Integer;

static unsigned digit_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    const char lower = (char)(digit | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a') + 10 : 16;
}

static Integer read_digits(const char *text, unsigned base, size_t most) {
    Integer integer = {.base = base};
    for (; most > 0 && digit_value(*text) < base; text++, most--)
        integer.is_too_large |=
            __builtin_mul_overflow(integer.value, base, &integer.value) ||
            __builtin_add_overflow(integer.value, digit_value(*text), &integer.value);
    integer.suffix = text;
    return integer;
}

static Integer read_integer(const char *text) {
    if (text[0] != '0')
        return read_digits(text, 10, SIZE_MAX);
    const char letter = (char)(text[1] | 0x20);
    const unsigned base = letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
    const bool has_prefix = base != 8 && digit_value(text[2]) < base;
    return has_prefix ? read_digits(text + 2, base, SIZE_MAX) : read_digits(text, 8, SIZE_MAX);
}

// The first type that holds the value, of those that the base and the suffix allow.
static const Type *integer_type(Integer integer) {
    const char *suffix = integer.suffix;
    bool is_unsigned = *suffix == 'u' || *suffix == 'U';
    suffix += is_unsigned;
    const size_t longs = strspn(suffix, *suffix == 'L' ? "L" : "l");
    suffix += longs;
    if (!is_unsigned && (*suffix == 'u' || *suffix == 'U')) {
        is_unsigned = true;
        suffix++;
    }
    if (*suffix || longs > 2)
        return NULL;
    const bool may_be_unsigned = is_unsigned || integer.base != 10;
    if (longs == 2 || integer.is_too_large)
        return type_basic(TYPE_UNKNOWN);
    if (!longs && !is_unsigned && integer.value <= INT32_MAX)
        return type_basic(TYPE_INT);
    if (!longs && may_be_unsigned && integer.value <= UINT32_MAX)
        return type_basic(TYPE_UINT);
    if (!is_unsigned && integer.value <= INT64_MAX)
        return type_basic(TYPE_LONG);
    return type_basic(may_be_unsigned ? TYPE_ULONG : TYPE_UNKNOWN);
}

// What follows the digits and the exponent of a floating literal; NULL if this is none.
static const char *real_suffix(const char *text) {
    const bool is_hexadecimal = strncasecmp(text, "0x", 2) == 0;
    const unsigned base = is_hexadecimal ? 16 : 10;
    text = read_digits(is_hexadecimal ? text + 2 : text, base, SIZE_MAX).suffix;
    const bool has_point = *text == '.';
    if (has_point)
        text = read_digits(text + 1, base, SIZE_MAX).suffix;
    if ((*text | 0x20) != (is_hexadecimal ? 'p' : 'e'))
        return has_point && !is_hexadecimal ? text : NULL;
    text += text[1] == '+' || text[1] == '-' ? 2 : 1;
    return digit_value(*text) < 10 ? read_digits(text, 10, SIZE_MAX).suffix : NULL;
}

const Type *literal_number_type(const Context *cx, const char *spelling) {
    const Type *integer = integer_type(read_integer(spelling));
    const char *suffix = integer ? NULL : real_suffix(spelling);
    if (!suffix)
        return integer;
    if (!*suffix)
        return type_basic(cx->options->single_precision_constant ? TYPE_FLOAT : TYPE_DOUBLE);
    if (strcasecmp(suffix, "f") == 0)
        return type_basic(TYPE_FLOAT);
    if (strcasecmp(suffix, "h") == 0 || strcasecmp(suffix, "f16") == 0)
        return type_basic(TYPE_HALF);
    return strcasecmp(suffix, "l") == 0 ? type_basic(TYPE_UNKNOWN) : NULL;
}

// Reads one character of a literal and moves past it. Returns -1 for one that is not a plain byte.
static int read_character(const char **text) {
    const char *at = *text;
    if (*at != '\\') {
        *text = at + 1;
        return (unsigned char)*at;
    }
    if (at[1] == 'x' || digit_value(at[1]) < 8) {
        const Integer code =
            at[1] == 'x' ? read_digits(at + 2, 16, SIZE_MAX) : read_digits(at + 1, 8, 3);
        *text = code.suffix;
        return code.value <= UINT8_MAX ? (int)code.value : -1;
    }
    static const char letters[] = "abfnrtv\\'\"?", meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    *text = at + (at[1] ? 2 : 1);
    return letter ? meanings[letter - letters] : -1;
}

int64_t literal_string_size(const char *spelling) {
    int64_t size = 1;
    while (*spelling == '"') {
        for (spelling++; *spelling && *spelling != '"'; size++)
            if (read_character(&spelling) < 0)
                return -1;
        spelling += *spelling == '"';
        spelling += *spelling == ' ';
    }
    return *spelling ? -1 : size;
}

static bool value_of_character(const char *spelling, Value *result) {
    if (*spelling++ != '\'')
        return false;
    const int code = read_character(&spelling);
    *result = value_of_integer(type_basic(TYPE_CHAR), code);
    result->type = type_basic(TYPE_INT);
    return code >= 0 && *spelling == '\'';
}

bool value_of_literal(const Node *literal, Value *result) {
    const Type *type = literal->type;
    const char *spelling = literal->name->text;
    if (literal->kind == NODE_CHARACTER)
        return value_of_character(spelling, result);
    if (type_is_integer(type)) {
        *result = value_of_integer(type, (int64_t)read_integer(spelling).value);
        return true;
    }
    if (type->kind != TYPE_FLOAT && type->kind != TYPE_DOUBLE)
        return false;
    // -cl-single-precision-constant rounds a literal twice, first to double.
    const bool has_suffix = (spelling[literal->name->length - 1] | 0x20) == 'f';
    const double real = literal_read_real(spelling, has_suffix ? TYPE_FLOAT : TYPE_DOUBLE);
    return isfinite(real) && value_convert((Value){type_basic(TYPE_DOUBLE), 0, real}, type, result);
}

static locale_t enter_plain_locale(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static void leave_plain_locale(locale_t previous) {
    if (previous)
        freelocale(uselocale(previous));
}

double literal_read_real(const char *spelling, TypeKind kind) {
    const locale_t previous = enter_plain_locale();
    const double real = kind == TYPE_FLOAT ? strtof(spelling, NULL) : strtod(spelling, NULL);
    leave_plain_locale(previous);
    return real;
}

const char *literal_spell_real(Context *cx, double real, TypeKind kind) {
    char digits[40];
    const locale_t previous = enter_plain_locale();
    for (int precision = 1; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, real);
        if (literal_read_real(digits, kind) == real)
            break;
    }
    // 100.0 reads better than 1e+02.
    if (real == floor(real) && fabs(real) < 1e9)
        snprintf(digits, sizeof digits, "%.0f", real);
    leave_plain_locale(previous);
    return string_format(cx, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}
