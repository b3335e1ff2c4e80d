// Sorts the values of macros by the test that can pin them.
#include "passes/framework/pins/pin.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/options.h"
#include "frontend/preprocess/predefined.h"
#include "frontend/preprocess/scan.h"
#include "frontend/preprocess/spelling.h"
#include "frontend/preprocess/twin.h"
#include "frontend/tree/type.h"

// A value that takes longer than this to expand is code, not a setting.
enum { MAX_STEPS = 256 };

typedef struct Expanded {
    MacroIndex *macros;
    uint32_t place; // the token before which it is expanded
    Tokens tokens;
    int steps;
    bool is_free; // it holds a --keep macro, which may be any number
} Expanded;

// Returns false for a function-like macro, or if one takes part that the preprocessor computes.
static bool expand(Expanded *value, const Macro *macro) {
    Context *cx = value->macros->cx;
    if (macro->kind != MACRO_OBJECT)
        return false;
    value->is_free |= macro->is_symbolic;
    for (const Token *token = macro->body; token < macro->body + macro->length; token++) {
        const Macro *inner = macro_index_definition(value->macros, token->name, value->place);
        if (inner && inner->kind == MACRO_FUNCTION) // alone it is a name, and called it is code
            inner = NULL;
        if (++value->steps > MAX_STEPS || (inner && !expand(value, inner)))
            return false;
        if (!inner)
            VECTOR_PUSH(cx, &value->tokens, *token);
    }
    return true;
}

static bool is_one_of(const Token *token, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (name_is(token->name, words[i]))
            return true;
    return false;
}

static bool is_integer_word(const Token *token) {
    static const char *const words[] = {"signed", "unsigned", "char", "short", "int", "long"};
    return is_one_of(token, words, LENGTH_OF(words));
}

static bool is_integer_type(const Tokens *tokens) {
    FOR_EACH (token, tokens)
        if (!is_integer_word(token))
            return false;
    return true;
}

// A half needs an extension that may not be enabled where the test stands.
static bool is_number(const Context *cx, const Token *token) {
    if (token->kind != TOKEN_IDENTIFIER)
        return token->kind == TOKEN_CHARACTER ||
               (token->kind == TOKEN_NUMBER && !strpbrk(token->name->text, "hH"));
    const PredefinedConstant *constant =
        predefined_constant(token->name->text, options_standard(cx->options));
    return constant && constant->value && strcmp(constant->value, "nan") != 0 &&
           strcmp(constant->type, "half") != 0;
}

static bool is_cast(const Token *token, const Token *end) {
    static const char *const types[] = {"uchar", "ushort", "uint", "ulong", "float"};
    return end - token > 3 && token_is(token, '(') && token_is(token + 2, ')') &&
           (is_integer_word(token + 1) || is_one_of(token + 1, types, LENGTH_OF(types)));
}

// A division by zero is no constant, and 0.0f / 0.0f does not equal itself.
static bool is_binary_operator(const Token *token, const Token *end) {
    static const char *const operators[] = {"+", "-", "*", "<<", ">>", "&", "|", "^"};
    if (token_is(token, '/') || token_is(token, '%'))
        return token + 1 < end &&
               (token[1].kind != TOKEN_NUMBER || strtod(token[1].name->text, NULL) != 0);
    return is_one_of(token, operators, LENGTH_OF(operators));
}

static PinKind kind_of_arithmetic(const Context *cx, const Tokens *tokens) {
    const Token *end = tokens->items + tokens->count;
    PinKind kind = PIN_NUMBER;
    uint32_t depth = 0;
    bool wants_operand = true;
    for (const Token *token = tokens->items; token < end; token++) {
        if (wants_operand && is_cast(token, end)) {
            token += 2;
        } else if (wants_operand && token_is(token, '(')) {
            depth++;
        } else if (wants_operand && is_number(cx, token)) {
            wants_operand = false;
        } else if (!wants_operand && depth > 0 && token_is(token, ')')) {
            depth--;
        } else if (!wants_operand && is_binary_operator(token, end)) {
            kind = depth ? kind : PIN_SUM;
            wants_operand = true;
        } else if (!wants_operand ||
                   !(token_is(token, '-') || token_is(token, '+') || token_is(token, '~'))) {
            return PIN_IMPOSSIBLE;
        }
    }
    return depth == 0 && !wants_operand ? kind : PIN_IMPOSSIBLE;
}

// A built-in function that is a macro stands for another name, which can be pasted as well.
static bool may_be_any_macro(Context *cx, const Name *name) {
    return (name->meaning && !type_from_builtin_name(cx, name->text)) || macro_is_reserved(name) ||
           predefined_constant(name->text, options_standard(cx->options));
}

static bool holds_only_integers(const Tokens *tokens) {
    FOR_EACH (token, tokens)
        if (token->kind == TOKEN_IDENTIFIER ||
            (token->kind == TOKEN_NUMBER && *spelling_read_integer(token->name->text).rest))
            return false;
    return true;
}

PinKind pin_kind_of_value(MacroIndex *macros, const Macro *macro, uint32_t token) {
    Context *cx = macros->cx;
    Expanded value = {macros, token, .steps = 0};
    if (!expand(&value, macro))
        return PIN_IMPOSSIBLE;
    if (value.tokens.count == 0)
        return PIN_TOKEN;
    const Token *first = value.tokens.items;
    const bool is_single = value.tokens.count == 1 && !value.is_free;
    if (is_single && first->kind == TOKEN_IDENTIFIER && !may_be_any_macro(cx, first->name))
        return PIN_TOKEN;
    if (is_single && first->kind == TOKEN_IDENTIFIER)
        return macro->length == 1 && first->name == macro->body->name ? PIN_WORD : PIN_IMPOSSIBLE;
    if (is_single && first->kind == TOKEN_NUMBER && !strpbrk(first->name->text, ".+-"))
        return PIN_TOKEN;
    if (is_integer_type(&value.tokens))
        return PIN_TYPE;
    const PinKind kind = kind_of_arithmetic(cx, &value.tokens);
    return kind == PIN_NUMBER && !value.is_free && holds_only_integers(&value.tokens) ? PIN_INTEGER
                                                                                      : kind;
}

void pin_choose_test(MacroIndex *macros, Pin *pin, uint32_t token) {
    pin->kind = pin_kind_of_value(macros, pin->macro, token);
    if (pin->kind != PIN_IMPOSSIBLE && pin->kind != PIN_SUM)
        return;
    pin->operand = twin_samples(macros->cx, pin->macro, token);
    if (pin->operand)
        pin->kind = PIN_CODE;
}
