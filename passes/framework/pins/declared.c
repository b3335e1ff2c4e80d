// A pin repeats the declaration's own words, which tell `signed char` from `char` as no Type does.
#include "passes/framework/pins/declared.h"

#include <inttypes.h>

#include "frontend/preprocess/scan.h"
#include "frontend/sema/constant.h"

// NULL if a macro might take hold of one of them where the pin stands.
static const char *spell_again(Context *cx, Span span) {
    const Token *tokens = cx->tokens->tokens.items;
    Strings words = {0};
    for (uint32_t i = span.first; i <= span.last; i++) {
        if (tokens[i].name->was_macro || token_is(&tokens[i], ','))
            return NULL;
        VECTOR_PUSH(cx, &words, tokens[i].name->text);
    }
    return string_join(cx, &words, " ");
}

// The words between `typedef` and the name.
static const char *spell_typedef(Context *cx, const Node *declared) {
    const Token *tokens = cx->tokens->tokens.items;
    const Span span = declared->parent->span;
    const Type *type = declared->symbol->type;
    const Type *lane = type_lane(type->kind == TYPE_POINTER ? type->element : type);
    if (!type_is_arithmetic(lane) || lane->is_enum || type->is_realigned ||
        !name_is(tokens[span.first].name, "typedef") ||
        tokens[span.last - 1].name != declared->name)
        return NULL;
    const char *words = spell_again(cx, (Span){span.first + 1, span.last - 2});
    return words && !strchr(words, '(') ? words : NULL; // an attribute may not suit a parameter
}

static const char *spell_constant(Context *cx, const Node *declared) {
    const Type *type = declared->symbol->type;
    const Node *initializer = declared->children[VARIABLE_INITIALIZER];
    if (node_is(initializer, NODE_INITIALIZERS) && initializer->count == 1)
        initializer = initializer->children[0];
    Value value;
    if (!type_is_arithmetic(type) || type->kind == TYPE_HALF || type->is_enum ||
        type->is_volatile || !(type->is_const || type->space == SPACE_CONSTANT) ||
        !constant_evaluate(initializer, NULL, &value) || !value_convert(value, type, &value))
        return NULL;
    const char *words = spell_again(cx, initializer->span);
    const char *type_name = type_spell(cx, type_unqualified(cx, type), "");
    return words ? string_format(cx, "(%s)(%s)", type_name, words) : NULL;
}

// Else newer compilers give all of its enumerators a wider type. -2147483648 is spelled as a long.
static bool holds_only_ints(const Node *enumerators) {
    FOR_EACH_CHILD (enumerator, enumerators) {
        const Symbol *symbol = enumerator->symbol;
        if (!symbol || !symbol->has_value || symbol->integer <= INT32_MIN ||
            symbol->integer > INT32_MAX)
            return false;
    }
    return true;
}

Pin pin_of_declared(Context *cx, const Node *declared) {
    const Symbol *symbol = declared->symbol;
    Pin pin = {PIN_DECLARED_VALUE, declared->name, .origin = ORIGIN_FILE, .declared = declared};
    if (symbol->kind == SYMBOL_TYPEDEF) {
        pin.kind = PIN_DECLARED_TYPE;
        pin.operand = spell_typedef(cx, declared);
    } else if (symbol->kind == SYMBOL_VARIABLE) {
        pin.operand = spell_constant(cx, declared);
    } else if (holds_only_ints(declared->parent)) {
        pin.operand = string_format(cx, "%" PRId64, symbol->integer);
    }
    if (!pin.operand || declared->name->was_macro)
        pin.kind = PIN_IMPOSSIBLE;
    return pin;
}
