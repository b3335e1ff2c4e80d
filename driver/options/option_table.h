// clopt's own options. The parser, the help and the suggestions all read this one table; the
// options of clBuildProgram are the front end's.
#ifndef CLOPT_DRIVER_OPTIONS_OPTION_TABLE_H
#define CLOPT_DRIVER_OPTIONS_OPTION_TABLE_H

#include "driver/options/invocation.h"

typedef struct OptionUse OptionUse;

typedef struct Option {
    const char *name;
    const char *placeholder; // of its value; NULL if it takes none
    unsigned scopes;         // OptionScope bits
    void (*take)(const OptionUse *use);
    size_t field; // the offset in Invocation, for the `take` functions that just store
    const char *summary;
} Option;

struct OptionUse {
    Context *cx;
    Invocation *invocation;
    const Option *option;
    const char *value;
    Location location; // of the value, if there is one
};

// Returns NULL past the last.
const Option *option_at(size_t index);

#endif
