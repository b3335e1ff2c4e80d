// What a kernel takes, as far as a launch file must agree with it.
#ifndef CLOPT_BACKEND_LAUNCH_SIGNATURE_H
#define CLOPT_BACKEND_LAUNCH_SIGNATURE_H

#include "backend/launch/argument.h"
#include "frontend/tree/node.h"

// The unit may live in another context. A NULL name stands for the only kernel there is. Fails, at
// `location`, with a list of the kernels.
Node *signature_find_kernel(Context *cx, const Node *unit, const char *name, Location location);

// Checks the arguments against the kernel's parameters, puts them in that order and gives them the
// types that the file left out. The kernel may live in another context. If it is NULL, the
// arguments are taken as they stand, and must all have types.
void signature_bind(Context *cx, Launch *launch, const Node *kernel);

// A launch file to start from, with placeholders for what only the host knows. It will be saved as
// `path`.
Text signature_starter(Context *cx, const Node *kernel, const char *source, const char *path);

#endif
