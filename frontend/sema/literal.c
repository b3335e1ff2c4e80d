// The types and values of literals, and the spellings of real numbers.
#include "frontend/sema/literal.h"

#include <ctype.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "frontend/options.h"
#include "frontend/preprocess/spelling.h"
#include "frontend/sema/constant.h"

// The first type that holds the value, of those that the base and the suffix allow.
static const Type *integer_type(IntegerLiteral integer) {
    const bool is_unsigned = integer.is_unsigned;
    const bool may_be_unsigned = is_unsigned || !integer.is_decimal;
    const size_t longs = integer.longs;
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
    text = spelling_skip_digits(is_hexadecimal ? text + 2 : text, base);
    const bool has_point = *text == '.';
    if (has_point)
        text = spelling_skip_digits(text + 1, base);
    if ((*text | 0x20) != (is_hexadecimal ? 'p' : 'e'))
        return has_point && !is_hexadecimal ? text : NULL;
    text += text[1] == '+' || text[1] == '-' ? 2 : 1;
    return isdigit((unsigned char)*text) ? spelling_skip_digits(text, 10) : NULL;
}

// Those of clang's wide floats and imaginary numbers.
static bool is_foreign_suffix(const char *suffix) {
    static const char *const suffixes[] = {"l", "q", "i", "j", "fi", "fj", "if", "jf"};
    for (size_t i = 0; i < LENGTH_OF(suffixes); i++)
        if (strcasecmp(suffix, suffixes[i]) == 0)
            return true;
    return false;
}

const Type *literal_number_type(const Context *cx, const char *spelling) {
    const IntegerLiteral integer = spelling_read_integer(spelling);
    if (!*integer.rest)
        return integer_type(integer);
    const char *suffix = real_suffix(spelling);
    if (!suffix)
        return strcasecmp(integer.rest, "i") == 0 ? type_basic(TYPE_UNKNOWN) : NULL;
    if (!*suffix)
        return type_basic(cx->options->single_precision_constant ? TYPE_FLOAT : TYPE_DOUBLE);
    if (strcasecmp(suffix, "f") == 0)
        return type_basic(TYPE_FLOAT);
    if (strcasecmp(suffix, "h") == 0 || strcasecmp(suffix, "f16") == 0)
        return type_basic(TYPE_HALF);
    return is_foreign_suffix(suffix) ? type_basic(TYPE_UNKNOWN) : NULL;
}

bool value_of_literal(const Node *literal, Value *result) {
    const Type *type = literal->type;
    const char *spelling = literal->name->text;
    if (literal->kind == NODE_CHARACTER) {
        const CharacterLiteral character = spelling_read_character(spelling);
        *result = value_of_integer(type_basic(TYPE_INT), character.value);
        return character.is_portable;
    }
    if (type_is_integer(type)) {
        *result = value_of_integer(type, (int64_t)spelling_read_integer(spelling).value);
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
