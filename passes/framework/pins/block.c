// `#if N != 16` would let 16u and 8+8 through, so values are tested in declarations, which the
// macros at the head of a block spell:
//
//     CLOPT_NEED(N, 16) CLOPT_NEED(T, float) CLOPT_NEED_NUMBER(GAIN, 0.5f, blur)
//
// Each is a prototype that may be repeated, and an error that names the macro if the test fails.
// clopt's own preprocessor checks them and leaves them out, so that the tree of the output is that
// of the rewrite.
#include "passes/framework/pins/block.h"

#include <string.h>

#include "frontend/options.h"
#include "frontend/preprocess/scan.h"
#include "frontend/preprocess/twin.h"

enum { LINE_WIDTH = 100 };

// Both values are pasted into a name: one declares a parameter, and the other uses it.
static const char token_test[] =
    "#define CLOPT_FOR(m, v) optimized_for_##m##v##_\n"
    "#define CLOPT_NEED(m, v) void clopt_pin(char CLOPT_FOR(m##_, v), char[sizeof CLOPT_FOR(m##_, "
    "m)]);\n";

// It compares the value, the size, the grouping and the kind of type.
static const char integer_test[] = "#define CLOPT_NEED_INT(m, v) void clopt_pin(char, char "
                                   "wrong_value_of_##m[2 * ((m) == v && \\\n"
                                   "    sizeof(m) == sizeof v && sizeof((char)m) == 1 && (1 ? -1 : "
                                   "m) / 2 == (1 ? -1 : v) / 2) - 1]);\n";

// Likewise, and the sign of a zero.
static const char same_number[] =
    "#define CLOPT_SAME(a, b) ((a) == (b) && 1.f / (a) == 1.f / (b) && sizeof(a) == sizeof(b) && "
    "\\\n"
    "    sizeof((char)a) == sizeof((char)b) && (1 ? -1 : a) / 2 == (1 ? -1 : b) / 2)\n";

// clang can fold floats in an array's size, and then names the array; any other compiler can in an
// initializer.
static const char number_test[] =
    "#ifdef __clang__\n"
    "#define CLOPT_NEED_NUMBER(m, v, f) void clopt_pin(char, char wrong_value_of_##m[ \\\n"
    "    __builtin_constant_p(CLOPT_SAME(m, v)) ? 2 * CLOPT_SAME(m, v) - 1 : -1]);\n"
    "#else\n"
    "#define CLOPT_NEED_NUMBER(m, v, f) __constant int wrong_value_of_##m##_##f = 1 / "
    "CLOPT_SAME(m, "
    "v);\n"
    "#endif\n";

static const char type_test[] =
    "#define CLOPT_NEED_TYPE(m, v) void clopt_pin(char, char wrong_value_of_##m[ \\\n"
    "    sizeof(m) == sizeof(v) && ((m)-1 > 0) == ((v)-1 > 0) ? 1 : -1]);\n";

static const char typedef_test[] =
    "#define CLOPT_NEED_TYPEDEF(t, v) void edited_type_##t(t *), edited_type_##t(v *);\n";

static const char enum_test[] = "#define CLOPT_NEED_ENUM(t, v) void clopt_pin(char, char "
                                "edited_type_##t[(t)1 / 2 == 0 ? 1 : -1]);\n";

// The tests from here on take more than C: clang 7 or later, which NVIDIA's compiler is. Another
// compiler refuses them, unless the user's word lets it get by with a weaker test.

// CLOPT_EXPAND expands its arguments on the way to a comparison of two strings.
static const char string_test[] =
    "#define CLOPT_DIFFER(a, b) !__builtin_constant_p(__builtin_strcmp(#a, #b)) || \\\n    "
    "__builtin_strcmp(#a, #b)\n";
static const char length_test[] = "#define CLOPT_DIFFER(a, b) sizeof #a != sizeof #b\n";
static const char code_test[] =
    "#define CLOPT_EXPAND(a, b) (CLOPT_DIFFER(a, b))\n"
    "#define CLOPT_NEED_CODE(m, a) void clopt_pin(char, char edited_macro_##m[ \\\n"
    "    CLOPT_EXPAND(( m a ), ( CLOPT_WAS_##m a )) ? -1 : 1]);\n";

// To C a `__constant` is no constant, but clang folds it.
static const char constant_test[] =
    "#define CLOPT_NEED_CONSTANT(c, v) void clopt_pin(char, char wrong_value_of_##c[ \\\n"
    "    __builtin_constant_p(CLOPT_SAME(c, v)) ? 2 * CLOPT_SAME(c, v) - 1 : -1]);\n";
static const char no_constant_test[] = "#define CLOPT_NEED_CONSTANT(c, v)\n";

// Where that is not so, only the size is tested.
static const char float_test[] =
    "#define CLOPT_NEED_FLOAT(c, v) void clopt_pin(char, char wrong_value_of_##c[2 * \\\n"
    "    (__builtin_constant_p(CLOPT_SAME(c, v)) ? CLOPT_SAME(c, v) : sizeof(c) == sizeof(v)) - "
    "1]);\n";
static const char no_float_test[] = "#define CLOPT_NEED_FLOAT(c, v)\n";

static const char layout_test[] =
    "#define CLOPT_NEED_SIZE(t, n, a) _Static_assert(sizeof(t) == n && __alignof__(t) == a, "
    "\"edited \" #t);\n"
    "#define CLOPT_NEED_MEMBER(t, m, n, v) _Static_assert(__builtin_offsetof(t, m) == n && \\\n"
    "    __builtin_types_compatible_p(__typeof__(&((__global t *)0)->m), __global v), "
    "\"edited \" #t);\n";
static const char no_layout_test[] = "#define CLOPT_NEED_SIZE(t, n, a)\n"
                                     "#define CLOPT_NEED_MEMBER(t, m, n, v)\n";

static const char object_test[] =
    "#define CLOPT_NEED_OBJECT(x, n, v) _Static_assert(sizeof(x) == n && \\\n"
    "    __builtin_types_compatible_p(__typeof__(&x), v), \"edited \" #x);\n";
static const char no_object_test[] = "#define CLOPT_NEED_OBJECT(x, n, v)\n";

typedef struct ValueTest {
    const char *name, *definition;
    bool takes_owner;
    const char *weaker; // for other compilers than clang; NULL if the definition is plain C
} ValueTest;

static const ValueTest value_tests[] = {
    [PIN_TOKEN] = {"CLOPT_NEED", token_test, false},
    [PIN_WORD] = {"CLOPT_NEED", token_test, false},
    [PIN_INTEGER] = {"CLOPT_NEED_INT", integer_test, false},
    [PIN_NUMBER] = {"CLOPT_NEED_NUMBER", number_test, true},
    [PIN_SUM] = {"CLOPT_NEED_NUMBER", number_test, true},
    [PIN_TYPE] = {"CLOPT_NEED_TYPE", type_test, false},
    [PIN_CONSTANT] = {"CLOPT_NEED_NUMBER", number_test, true},
    [PIN_CODE] = {"CLOPT_NEED_CODE", string_test, false, length_test},
    [PIN_DECLARED_TYPE] = {"CLOPT_NEED_TYPEDEF", typedef_test, false},
    [PIN_DECLARED_ENUM] = {"CLOPT_NEED_ENUM", enum_test, false},
    [PIN_DECLARED_LAYOUT] = {"CLOPT_NEED_SIZE", layout_test, false, no_layout_test},
    [PIN_DECLARED_OBJECT] = {"CLOPT_NEED_OBJECT", object_test, false, no_object_test},
    [PIN_DECLARED_VALUE] = {"CLOPT_NEED_CONSTANT", constant_test, false, no_constant_test},
    [PIN_DECLARED_FLOAT] = {"CLOPT_NEED_FLOAT", float_test, false, no_float_test},
};

typedef struct Block {
    Context *cx;
    const BlockOrder *order;
    Text helpers, defaults, twins, rest;
    Strings tests;                // that share lines
    Strings terms, with, without; // of the #if, and the names for its message
} Block;

void block_put_wrapped(Context *cx, Text *text, const Strings *items, const char *gap,
                       const char *line_break) {
    const char *line = strrchr(text_string(text), '\n');
    size_t column = line ? strlen(line + 1) : text->length;
    FOR_EACH (item, items) {
        const bool fits =
            column + strlen(gap) + strlen(*item) + strcspn(line_break, "\n") <= LINE_WIDTH;
        const char *lead = item == items->items ? "" : fits ? gap : line_break;
        text_printf(cx, text, "%s%s", lead, *item);
        column = strlen(*item) +
                 (lead == line_break ? strlen(strchr(lead, '\n') + 1) : column + strlen(lead));
    }
}

static bool is_known(const Block *block, const char *text) {
    return strstr(block->order->earlier, text) != NULL;
}

static void need_helper(Block *block, const char *helper) {
    if (!is_known(block, helper) && !strstr(text_string(&block->helpers), helper))
        text_put(block->cx, &block->helpers, helper);
}

// An earlier run may have defined it under another assumption.
static void need_definition(Block *block, const ValueTest *form) {
    Context *cx = block->cx;
    const char *definition = form->definition;
    if (strstr(definition, "CLOPT_SAME"))
        need_helper(block, same_number);
    if (form->weaker && is_known(block, string_copy(cx, definition, strcspn(definition, "(") + 1)))
        return;
    if (form->weaker && cx->options->same_headers)
        definition = string_format(cx, "#if __clang_major__ >= 7\n%s#else\n%s#endif\n", definition,
                                   form->weaker);
    need_helper(block, definition);
}

static void add_condition(Block *block, const Pin *pin) {
    Context *cx = block->cx;
    const char *name = pin->name->text;
    const bool holds =
        pin->kind == PIN_ANSWER ? !name_is(pin->macro->body->name, "0") : pin->kind == PIN_DEFINED;
    const char *term = pin->kind == PIN_ANSWER
                           ? string_format(cx, "%s != %s", name, pin->macro->body->name->text)
                           : string_format(cx, "%sdefined(%s)", holds ? "!" : "", name);
    if (is_known(block, term))
        return;
    VECTOR_PUSH(cx, &block->terms, term);
    VECTOR_PUSH(cx, holds ? &block->with : &block->without, pin->meaning ? pin->meaning : name);
}

static void add_code_test(Block *block, const Pin *pin) {
    Context *cx = block->cx;
    const Strings words = twin_definition(cx, pin->macro);
    Text twin = {0};
    block_put_wrapped(cx, &twin, &words, " ", " \\\n    ");
    text_put(cx, &twin, "\n");
    if (is_known(block, text_string(&twin)))
        return;
    need_definition(block, &value_tests[PIN_CODE]);
    need_helper(block, code_test);
    if (pin->is_redefined)
        text_printf(cx, &block->twins, "#undef %s\n", twin_name(cx, pin->name)->text);
    text_put(cx, &block->twins, text_string(&twin));
    VECTOR_PUSH(cx, &block->tests,
                string_format(cx, "CLOPT_NEED_CODE(%s, %s)", pin->name->text, pin->operand));
}

static void add_test(Block *block, const Pin *pin) {
    Context *cx = block->cx;
    const char *name = pin->name->text;
    const ValueTest *form = &value_tests[pin->kind];
    const char *value = pin->declared ? pin->operand
                        : pin->kind == PIN_CONSTANT
                            ? string_format(cx, "(%s)", name)
                            : tokens_spell(cx, pin->macro->body, pin->macro->length);
    const char *test =
        string_format(cx, "%s(%s, %s%s", form->name, name, value, form->takes_owner ? ", " : ")");
    if (is_known(block, test))
        return;
    if (form->takes_owner)
        test = string_format(cx, "%s%s)", test, block->order->owner);
    need_definition(block, form);
    if (pin->has_default)
        text_printf(cx, &block->defaults, "#ifndef %s\n#define %s%s%s\n#endif\n", name, name,
                    *value ? " " : "", value);
    if (pin->kind == PIN_WORD)
        text_printf(cx, &block->rest,
                    "#pragma push_macro(\"%s\")\n#undef %s\n%s\n#pragma pop_macro(\"%s\")\n", value,
                    value, test, value);
    else if (pin->kind == PIN_CONSTANT && !pin->macro) // the host may declare it in other text
        text_printf(cx, &block->rest, "#ifdef %s // it must be one constant\n%s\n#endif\n", name,
                    test);
    else
        VECTOR_PUSH(cx, &block->tests, test);
    FOR_EACH (member, &pin->members)
        VECTOR_PUSH(cx, &block->tests, string_format(cx, "CLOPT_NEED_MEMBER(%s)", *member));
}

static void add_names(Context *cx, Strings *words, const char *lead, const Strings *names) {
    if (names->count)
        VECTOR_PUSH(cx, words, lead);
    FOR_EACH (name, names)
        VECTOR_PUSH(cx, words,
                    name == &VECTOR_LAST(names) ? *name : string_format(cx, "%s,", *name));
}

static void put_conditions(const Block *block, Text *text) {
    Context *cx = block->cx;
    text_put(cx, text, "#if ");
    block_put_wrapped(cx, text, &block->terms, " || ", " || \\\n    ");
    Strings words = {0};
    add_names(cx, &words, "with", &block->with);
    add_names(cx, &words, block->with.count ? "and without" : "without", &block->without);
    text_put(cx, text, "\n#error optimized ");
    block_put_wrapped(cx, text, &words, " ", " \\\n    ");
    text_put(cx, text, "\n#endif\n");
}

const char *block_lines(Context *cx, const BlockOrder *order) {
    Block block = {cx, order, .terms = {0}};
    FOR_EACH (pin, &order->pins) {
        if (pin->kind == PIN_CODE)
            add_code_test(&block, pin);
        else if (pin_tests_value(pin))
            add_test(&block, pin);
        else
            add_condition(&block, pin);
    }
    Text text = {0};
    if (order->comment)
        text_put(cx, &text, order->comment);
    if (block.terms.count)
        put_conditions(&block, &text);
    text_printf(cx, &text, "%s%s%s", text_string(&block.defaults), text_string(&block.helpers),
                text_string(&block.twins));
    block_put_wrapped(cx, &text, &block.tests, " ", "\n");
    text_printf(cx, &text, "%s%s", block.tests.count ? "\n" : "", text_string(&block.rest));
    return text_string(&text);
}

void block_keep_helpers(Context *cx, const char *lines, Text *earlier) {
    const char *const helpers[] = {
        token_test,  integer_test, same_number,   number_test, type_test,   typedef_test, enum_test,
        string_test, code_test,    constant_test, layout_test, object_test, float_test};
    for (size_t i = 0; i < LENGTH_OF(helpers); i++)
        if (strstr(lines, helpers[i]))
            text_put(cx, earlier, helpers[i]);
}
