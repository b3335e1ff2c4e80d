// A workaround keeps a kernel clear of one fault of a driver. The author's code may hold the shape
// and work by luck, which any change to the kernel or its helpers can end. So all of that code is
// mended after the last step, and where a part cannot be, the changes are withdrawn.
#ifndef CLOPT_PASSES_FRAMEWORK_WORKAROUND_H
#define CLOPT_PASSES_FRAMEWORK_WORKAROUND_H

#include "passes/framework/runner.h"

typedef bool (*FunctionTest)(Context *cx, const Settings *settings, const Node *function);

typedef struct Workaround {
    // Mends one function, and is no step of any pipeline. Without a `run` there is no mend, and
    // only what the author wrote is tested.
    Pass pass;
    FunctionTest is_needed;  // in a kernel or a helper
    FunctionTest is_exposed; // whether the fault could harm a kernel; NULL if it could harm all
    bool (*is_lifted_by)(const LaunchRule *rule); // a kernel's new rule; may be NULL
    const char *ailment; // what a function that is not mended does, for remarks
} Workaround;

typedef struct Treatment Treatment;
typedef VECTOR(Treatment *) Treatments;

// Call it before the first step, since a function may end up in the output as it was.
Treatment *workaround_prepare(Runner *runner, const Workaround *workaround);
// Returns whether it mended or withdrew anything. That may put other kernels at risk, from this
// fault or another, so repeat it until no workaround does.
bool workaround_apply(Treatment *treatment);

#endif
