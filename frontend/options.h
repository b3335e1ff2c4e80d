// The options of clBuildProgram, as far as they bear on the meaning of the source.
#ifndef CLOPT_FRONTEND_OPTIONS_H
#define CLOPT_FRONTEND_OPTIONS_H

#include "frontend/support/text.h"

typedef struct MacroOption {
    const char *text; // what follows -D or -U: NAME, NAME=VALUE or NAME(a)=VALUE
    bool undefine;
} MacroOption;

// What a device's compiler has said of a name, or of a query such as __has_builtin(x).
typedef struct DeviceMacro {
    const char *name;
    const char *value; // its full expansion; NULL if it is undefined
} DeviceMacro;

typedef VECTOR(DeviceMacro) DeviceMacros;

// A zeroed one is the default. Flags that others imply are set along with them.
struct BuildOptions {
    VECTOR(MacroOption) macros; // in order
    Strings include_folders;
    Strings forced_includes;
    Strings kept_macros;    // --keep: nothing may depend on their values
    Strings words;          // every option but --keep, one word each, to pass on to a driver
    Strings bundled_guards; // of headers whose text is now a part of the source
    DeviceMacros device_macros;
    bool no_other_macros; // the user's word that the host passes just these options
    bool same_headers;    // and that clopt runs again whenever the source or a header changes
    int standard;         // 100 to 310 from -cl-std; 0 means 120
    bool mad_enable, finite_math, no_signed_zeros, unsafe_math, fast_relaxed_math;
    bool denorms_are_zero, single_precision_constant, uniform_groups, uneven_groups;
    bool no_warnings, warnings_are_errors;
};

// Takes the build option at words[0], with its value if that is separate. Returns how many words
// it took: 0 if this is no build option. Fails, at `location`, for a malformed one.
size_t options_take(Context *cx, BuildOptions *options, const char *const *words, size_t count,
                    Location location);

// The version of OpenCL C, from 100 to 310.
int options_standard(const BuildOptions *options);
bool options_keeps(const BuildOptions *options, const char *macro);
// The last -D or -U for the macro that `text` starts with, as in NAME=VALUE; NULL if none.
const MacroOption *options_find_macro(const BuildOptions *options, const char *text);

// From OpenCL 2.0 on, or by a vendor's flag, a launch's last work-group may be a smaller one.
bool options_groups_are_uniform(const BuildOptions *options);

// Splits an option string at blanks, respecting quotes, as drivers do.
Strings options_split(Context *cx, const char *string);

// Takes a whole string of build options, and fails on anything else.
void options_take_string(Context *cx, BuildOptions *options, const char *string, Location location);

// The string to give to clBuildProgram.
const char *options_to_string(Context *cx, const BuildOptions *options);

#endif
