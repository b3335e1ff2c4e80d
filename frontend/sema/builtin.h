// The built-in functions of OpenCL C: one table, which says all that passes know about them.
#ifndef CLOPT_FRONTEND_SEMA_BUILTIN_H
#define CLOPT_FRONTEND_SEMA_BUILTIN_H

#include "frontend/tree/symbol.h"

typedef enum BuiltinFamily {
    BUILTIN_WORK_ITEM,   // get_global_id and its kin
    BUILTIN_MATH,        // math, integer and common functions
    BUILTIN_GEOMETRIC,   // dot, length, cross, ...
    BUILTIN_RELATIONAL,  // isnan, isless, signbit, ...: 1 for a scalar, -1 in a vector's lane
    BUILTIN_SELECT,      // select: tests a scalar for non-zero, a lane for its top bit
    BUILTIN_SHUFFLE,     // any, all, shuffle: mix the lanes of a vector
    BUILTIN_CONVERT,     // convert_T, with any suffixes
    BUILTIN_REINTERPRET, // as_T
    BUILTIN_LOAD,        // vloadn, vload_half, ...: (offset, pointer)
    BUILTIN_STORE,       // vstoren, vstore_half, ...: (value, offset, pointer)
    BUILTIN_BARRIER,
    BUILTIN_FENCE,
    BUILTIN_ASYNC_COPY, // and wait_group_events
    BUILTIN_ATOMIC,
    BUILTIN_IMAGE_READ,
    BUILTIN_IMAGE_WRITE,
    BUILTIN_IMAGE_QUERY,
    BUILTIN_COLLECTIVE, // work-group and sub-group functions, and sub-group queries
    BUILTIN_OTHER,      // printf, prefetch, pipes, enqueueing: may do anything
} BuiltinFamily;

typedef enum BuiltinFlag {
    BUILTIN_PURE = 1 << 0,        // touches no memory, and gives one result for one work-item
    BUILTIN_ELEMENTWISE = 1 << 1, // has a vector form that works lane by lane
    BUILTIN_EXACT = 1 << 2,       // has one right result, so every form and device agrees
    BUILTIN_OUTPUT = 1 << 3,      // writes through its last argument, as frexp does
} BuiltinFlag;

typedef struct Builtin {
    const char *name;
    BuiltinFamily family;
    unsigned flags;        // BuiltinFlag bits
    const char *signature; // how the type checker derives the result
} Builtin;

// The row for a call to a built-in, parentheses aside; NULL for any other node. A family such as
// convert_T shares a row: call_name() has the spelling.
const Builtin *call_builtin(const Node *node);
const char *call_name(const Node *call);
bool call_is(const Node *node, const char *builtin_name);
// The call to that built-in which is the whole of a statement, or NULL. The statement may be NULL.
Node *statement_call(const Node *statement, const char *builtin_name);

// Whether an undeclared function is named as the built-ins of vendors and compilers are.
bool builtin_is_vendor_name(const char *name);

// The type to which a call converts an argument, counted from 0: float for the 2 in fmin(x, 2).
const Type *call_parameter_type(Context *cx, const Node *call, uint32_t argument);

#endif
