// The constants that OpenCL C predefines as macros: one table for the preprocessor, which needs
// them in #if, and for the type checker, which meets them as identifiers.
#ifndef CLOPT_FRONTEND_PREPROCESS_PREDEFINED_H
#define CLOPT_FRONTEND_PREPROCESS_PREDEFINED_H

#include <stddef.h>

typedef enum PredefinedFlag {
    PREDEFINED_OWN_VALUE = 1 << 0, // each compiler picks the value; the table has clang's
    PREDEFINED_OPTIONAL = 1 << 1,  // only some devices define it
    PREDEFINED_SINCE_2_0 = 1 << 2,
} PredefinedFlag;

typedef struct PredefinedConstant {
    const char *name;
    // "int", "uint", "long", "ulong", "half", "float", "double", "void *" or a handle type's name.
    const char *type;
    // What strtoll(), strtoull() or strtod() reads whole; NULL for a pointer or a handle.
    const char *value;
    unsigned flags; // PredefinedFlag bits
} PredefinedConstant;

extern const PredefinedConstant predefined_constants[];
extern const size_t predefined_constant_count;

// `standard` is as in BuildOptions. NULL if it has no such constant.
const PredefinedConstant *predefined_constant(const char *name, int standard);

#endif
