// The names are those without a branch in any x86-64 build of PoCL 3.1's library, for any type.
#include "passes/analysis/pocl/builtin_code.h"

#include <string.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/group.h"

typedef struct KnownCode {
    const char *name;
    BuiltinCode code;
} KnownCode;

// A select that reads every argument leaves a loop only with the whole call, and so is no test.
static const KnownCode known_codes[] = {
    {"abs", CODE_STRAIGHT},          {"clamp", CODE_SELECTS},        {"dot", CODE_STRAIGHT},
    {"exp", CODE_STRAIGHT},          {"exp2", CODE_STRAIGHT},        {"fabs", CODE_STRAIGHT},
    {"fma", CODE_STRAIGHT},          {"fmax", CODE_SELECTS},         {"fmin", CODE_SELECTS},
    {"mad", CODE_STRAIGHT},          {"mad24", CODE_STRAIGHT},       {"max", CODE_STRAIGHT},
    {"min", CODE_STRAIGHT},          {"mul24", CODE_STRAIGHT},       {"native_exp", CODE_STRAIGHT},
    {"native_rsqrt", CODE_STRAIGHT}, {"native_sqrt", CODE_STRAIGHT}, {"rsqrt", CODE_STRAIGHT},
    {"select", CODE_SELECTS},        {"sqrt", CODE_STRAIGHT},
};

static BuiltinCode code_by_name(const Node *call) {
    for (size_t i = 0; i < LENGTH_OF(known_codes); i++)
        if (call_is(call, known_codes[i].name))
            return known_codes[i].code;
    return CODE_BRANCHES;
}

// The forms that round, saturate, take a memory order or may fail.
static BuiltinCode code_by_form(const Node *call) {
    static const char *const marks[] = {"_half", "_sat", "_rt", "_explicit", "_compare"};
    for (size_t i = 0; i < LENGTH_OF(marks); i++)
        if (strstr(call_name(call), marks[i]))
            return CODE_BRANCHES;
    return CODE_STRAIGHT;
}

BuiltinCode builtin_code_of(const Node *node) {
    const Builtin *builtin = node->kind == NODE_CALL ? call_builtin(node) : NULL;
    if (!builtin)
        return CODE_STRAIGHT;
    switch (builtin->family) {
    case BUILTIN_REINTERPRET:
    case BUILTIN_BARRIER:
    case BUILTIN_FENCE:
        return CODE_STRAIGHT;
    case BUILTIN_ATOMIC:
        return type_is_integer(node->type) ? code_by_form(node) : CODE_BRANCHES;
    case BUILTIN_WORK_ITEM:
        return query_of(node).dimension >= 0 ? CODE_STRAIGHT : CODE_BRANCHES;
    case BUILTIN_CONVERT:
    case BUILTIN_LOAD:
    case BUILTIN_STORE:
        return code_by_form(node);
    default:
        return code_by_name(node);
    }
}
