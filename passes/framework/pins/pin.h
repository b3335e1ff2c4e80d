// One pin: a test that makes a build fail unless a macro is as it is today.
#ifndef CLOPT_PASSES_FRAMEWORK_PINS_PIN_H
#define CLOPT_PASSES_FRAMEWORK_PINS_PIN_H

#include "passes/framework/pins/macro_index.h"

typedef enum PinKind {
    PIN_UNDEFINED,
    PIN_DEFINED,
    PIN_ANSWER,   // of a query such as __has_builtin(x)
    PIN_TOKEN,    // one identifier or integer, or nothing at all
    PIN_WORD,     // an identifier of which a compiler may make any macro: `inline`, FLT_MAX
    PIN_INTEGER,  // a signed integer, or arithmetic on integers in parentheses
    PIN_NUMBER,   // the same with floats
    PIN_SUM,      // arithmetic without them, whose value can be tested and whose grouping cannot
    PIN_TYPE,     // an integer type of several words
    PIN_CONSTANT, // any value, as long as it is one constant
    PIN_CODE,     // any other text, which is compared with that of a twin
    // What a header declares:
    PIN_DECLARED_TYPE,   // a typedef
    PIN_DECLARED_ENUM,   // a typedef of an enum, which may be any integer type
    PIN_DECLARED_LAYOUT, // a struct or a union
    PIN_DECLARED_OBJECT, // the type of a table
    PIN_DECLARED_VALUE,  // an enumerator or a constant
    PIN_DECLARED_FLOAT,  // a `__constant float` without `const`, which clang 8 cannot fold
    PIN_IMPOSSIBLE,
} PinKind;

typedef struct Pin {
    PinKind kind;
    Name *name;
    const Macro *macro; // NULL if it is undefined
    Origin origin;
    bool is_late;     // a file of -include may change it, so the top of the file is no place for it
    bool has_default; // the block defines it when the host does not
    bool is_redefined;    // the name has other definitions, which may have twins too
    const Node *declared; // if the name is no macro
    const char *operand;  // the type or value that is declared, or the samples for PIN_CODE
    Strings members;      // for PIN_DECLARED_LAYOUT, the arguments of the test of each
    const char *meaning;  // what a message says in the place of the name, or NULL
} Pin;

typedef VECTOR(Pin) PinList;

// Text of a header that a rewrite may rely on, and that no pin can test.
typedef struct Reliance {
    const char *name;   // NULL if there is none
    const char *header; // the name of its file, without the folder
    bool is_hidden;     // from a preset, which therefore does not rely on it
} Reliance;

typedef VECTOR(Reliance) Reliances;

// Which test tells a macro's value from others, if it stands before the given token. Token 0 is the
// top of the file.
PinKind pin_kind_of_value(MacroIndex *macros, const Macro *macro, uint32_t token);

// Sets the pin's kind to the best test of its macro there, be that a comparison of texts.
void pin_choose_test(MacroIndex *macros, Pin *pin, uint32_t token);

static inline bool pin_tests_value(const Pin *pin) {
    return pin->kind > PIN_ANSWER;
}

#endif
