// The text of the pins. `#if N != 16` would let 16u and 8+8 through, so a value of one token is
// pasted into a name, and that name is tested:
//
//     #define CLOPT_N_is_16_ 1
//     #if !CLOPT_TEST(CLOPT_N_is_, N)
//     #error "optimized for -DN=16: run clopt again for another value"
//     #endif
//
// Other numbers cannot be pasted. They are compared in a declaration, which is an error if they
// differ in value, type, grouping or length. clang can fold floats in an array's size, and then
// names the array in its message; any other compiler can in an initializer.
#include "passes/framework/pins/pin.h"

#include <string.h>

#include "frontend/preprocess/scan.h"
#include "frontend/tree/type.h"

#define BEGIN_MARKER "// clopt pins: the code below is right for these macros only."
#define END_MARKER "// clopt pins end"

// Of the two pasted names only the first is defined. A value such as x>=y gives both the same
// result.
static const char token_helpers[] =
    "#define CLOPT_JOIN(prefix, value) ((prefix##value##_) > (prefix##value##_0))\n"
    "#define CLOPT_TEST(prefix, value) CLOPT_JOIN(prefix, value)\n";
static const char number_helpers[] =
    "#define CLOPT_LENGTH(a) sizeof(#a)\n"
    "#define CLOPT_SAME(a, b) ((a) == (b) && (sizeof a) == (sizeof b) && \\\n"
    "    (0 * (a) - 1) / 2 == (0 * (b) - 1) / 2 && CLOPT_LENGTH(a) == CLOPT_LENGTH(b))\n"
    "#ifdef __clang__\n"
    "#define CLOPT_PIN(name, same) typedef char name[__builtin_constant_p(same) ? 2 * same - 1 : "
    "-1]\n"
    "#else\n"
    "#define CLOPT_PIN(name, same) __constant int name = 1 / same\n"
    "#endif\n";

static bool is_pasteable(const Macro *macro) {
    if (macro->length != 1)
        return macro->length == 0;
    const Token *token = macro->body;
    if (token->kind == TOKEN_IDENTIFIER)
        return token->name != macro->name;
    return token->kind == TOKEN_NUMBER && !strpbrk(token->name->text, ".+-");
}

// A half needs an extension that is not enabled yet where the block stands.
static bool is_plain_number(const Token *token) {
    return token->kind == TOKEN_CHARACTER ||
           (token->kind == TOKEN_NUMBER && !strpbrk(token->name->text, "hH"));
}

static bool is_binary_operator(const Token *token) {
    return name_is(token->name, "<<") || name_is(token->name, ">>") ||
           (token->name->length == 1 && strchr("+-*/%&|^", token->name->text[0]));
}

// Numbers and operators, with no binary operator outside parentheses.
static bool is_closed_arithmetic(const Macro *macro) {
    uint32_t depth = 0;
    bool wants_operand = true;
    for (const Token *token = macro->body; token < macro->body + macro->length; token++) {
        if (wants_operand && token_is(token, '('))
            depth++;
        else if (wants_operand && is_plain_number(token))
            wants_operand = false;
        else if (!wants_operand && depth > 0 && token_is(token, ')'))
            depth--;
        else if (!wants_operand && depth > 0 && is_binary_operator(token))
            wants_operand = true;
        else if (!wants_operand ||
                 !(token_is(token, '-') || token_is(token, '+') || token_is(token, '~')))
            return false;
    }
    return depth == 0 && !wants_operand;
}

Pin pin_of(Context *cx, Name *name, bool reads_value) {
    Pin pin = {PIN_IMPOSSIBLE, name, map_get(&cx->tokens->history->outside, name), false};
    if (!pin.macro)
        pin.kind = PIN_UNDEFINED;
    else if (!reads_value)
        pin.kind = PIN_DEFINED;
    else if (pin.macro->kind == MACRO_OBJECT && is_pasteable(pin.macro))
        pin.kind = PIN_TOKEN;
    else if (pin.macro->kind == MACRO_OBJECT && is_closed_arithmetic(pin.macro))
        pin.kind = PIN_NUMBER;
    return pin;
}

static const char *value_of(Context *cx, const Pin *pin) {
    return tokens_spell(cx, pin->macro->body, pin->macro->length);
}

// What the user reads when the pin fails; also how a later run knows the pin.
static const char *message_of(Context *cx, const Pin *pin) {
    const char *name = pin->name->text;
    if (pin->kind == PIN_UNDEFINED)
        return string_format(cx, "optimized without %s: run clopt again to define it", name);
    if (pin->kind == PIN_DEFINED)
        return string_format(cx, "optimized with %s defined: run clopt again to do without", name);
    return string_format(cx, "optimized for -D%s=%s: run clopt again for another value", name,
                         value_of(cx, pin));
}

static void put_error_if(Context *cx, Text *text, const char *condition, const Pin *pin) {
    const char *message = message_of(cx, pin), *quote = strchr(message, '"') ? "" : "\"";
    text_printf(cx, text, "%s\n#error %s%s%s\n#endif\n", condition, quote, message, quote);
}

static void put_token_pin(Context *cx, Text *text, const Pin *pin) {
    const char *name = pin->name->text, *value = value_of(cx, pin);
    // The value must be pasted as it is spelled, and a compiler may make a macro of any built-in.
    bool may_be_macro = pin->macro->length == 1 && pin->macro->body->kind == TOKEN_IDENTIFIER &&
                        !type_from_builtin_name(cx, value);
    if (may_be_macro)
        text_printf(cx, text, "#pragma push_macro(\"%s\")\n#undef %s\n", value, value);
    text_printf(cx, text, "#define CLOPT_%s_is_%s_ 1\n", name, value);
    put_error_if(cx, text, string_format(cx, "#if !CLOPT_TEST(CLOPT_%s_is_, %s)", name, name), pin);
    text_printf(cx, text, "#undef CLOPT_%s_is_%s_\n", name, value);
    if (may_be_macro)
        text_printf(cx, text, "#pragma pop_macro(\"%s\")\n", value);
}

// clopt itself skips the declaration, so that the tree of the output is that of the rewrite.
static void put_number_pin(Context *cx, Text *text, const Pin *pin, const char *unique) {
    const char *name = pin->name->text;
    if (!pin->has_default)
        put_error_if(cx, text, string_format(cx, "#ifndef %s", name), pin);
    text_printf(cx, text,
                "#ifndef __CLOPT__ // %s\n"
                "CLOPT_PIN(wrong_value_of_%s_for_%s, CLOPT_SAME(%s, %s));\n"
                "#endif\n",
                message_of(cx, pin), name, unique, name, value_of(cx, pin));
}

static void put_pin(Context *cx, Text *text, const Pin *pin, const char *unique) {
    const char *name = pin->name->text;
    if (pin->kind == PIN_TOKEN && !strstr(text_string(text), "#define CLOPT_TEST("))
        text_put(cx, text, token_helpers);
    if (pin->kind == PIN_NUMBER && !strstr(text_string(text), "#define CLOPT_PIN("))
        text_put(cx, text, number_helpers);
    if (pin->has_default)
        text_printf(cx, text, "#ifndef %s\n#define %s%s%s\n#endif\n", name, name,
                    pin->macro->length ? " " : "", value_of(cx, pin));
    if (pin->kind == PIN_TOKEN)
        put_token_pin(cx, text, pin);
    else if (pin->kind == PIN_NUMBER)
        put_number_pin(cx, text, pin, unique);
    else
        put_error_if(cx, text, string_format(cx, "#%s %s", pin->macro ? "ifndef" : "ifdef", name),
                     pin);
}

bool block_has(Context *cx, const BlockPlace *place, const Pin *pin) {
    return *place->pins && strstr(place->pins, message_of(cx, pin));
}

PinBlock block_write(Context *cx, const BlockPlace *place, const PinList *pins,
                     const char *unique) {
    Text text = {0};
    text_printf(cx, &text, BEGIN_MARKER "\n%s", place->pins);
    size_t old_length = text.length;
    FOR_EACH (pin, pins)
        if (!block_has(cx, place, pin))
            put_pin(cx, &text, pin, unique);
    if (text.length == old_length)
        return (PinBlock){place->extent, NULL};
    text_put(cx, &text,
             place->extent.begin == place->extent.end ? END_MARKER "\n\n" : END_MARKER "\n");
    return (PinBlock){place->extent, text_string(&text)};
}

static const char *past_line_end(const char *at) {
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\r' || at[0] == '\n');
}

static const char *next_line(const char *at) {
    return past_line_end(at + strcspn(at, "\r\n"));
}

// Past the comment at `at`, up to its line's end; NULL if none stands there, or it is spliced.
static const char *past_comment(const char *at) {
    const char *end = NULL;
    if (string_starts_with(at, "//"))
        end = at + strcspn(at, "\r\n");
    else if (string_starts_with(at, "/*") && (end = strstr(at + 2, "*/")))
        end += 2;
    for (const char *last = end ? end - 1 : at; last > at; last--)
        if (*last != ' ' && *last != '\t')
            return *last == '\\' ? NULL : end;
    return end;
}

// A block goes below the comments that open the file, but not between a comment and its code.
static const char *find_begin(const char *text) {
    const char *begin = text + (string_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
    for (const char *line = begin; *line; line = next_line(line)) {
        if (string_starts_with(line, BEGIN_MARKER))
            return line;
        bool is_blank = true;
        line += strspn(line, " \t");
        for (const char *end; (end = past_comment(line)); is_blank = false)
            line = end + strspn(end, " \t");
        if (*line != '\r' && *line != '\n')
            break;
        if (is_blank)
            begin = next_line(line);
    }
    return begin;
}

// The end marker of the block at `begin`; NULL if no block stands there.
static const char *find_end_marker(const char *begin) {
    return string_starts_with(begin, BEGIN_MARKER) ? strstr(begin, END_MARKER) : NULL;
}

BlockPlace block_locate(Context *cx, const Source *source) {
    const char *begin = find_begin(source->bytes), *marker = find_end_marker(begin);
    const char *end = marker ? next_line(marker) : begin;
    Text lines = {0};
    for (const char *line = next_line(begin); marker && line < marker; line = next_line(line))
        text_printf(cx, &lines, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    Extent extent = {source->base + (Location)(begin - source->bytes),
                     source->base + (Location)(end - source->bytes)};
    return (BlockPlace){extent, text_string(&lines)};
}
