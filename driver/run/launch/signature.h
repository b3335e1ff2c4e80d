// What a kernel takes, as far as a launch file must agree with it.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_SIGNATURE_H
#define CLOPT_DRIVER_RUN_LAUNCH_SIGNATURE_H

#include "driver/run/launch/argument.h"
#include "frontend/tree/node.h"

// The unit may live in another context. A NULL name stands for the only kernel there is. Fails, at
// `location`, with a list of the kernels.
Node *signature_find_kernel(Context *cx, const Node *unit, const char *name, Location location);

// Checks the arguments against the kernel's parameters, puts them in that order and gives them the
// types that the file left out. The kernel may live in another context. If it is NULL, the
// arguments are taken as they stand, and must all have types.
void signature_bind(Context *cx, Launch *launch, const Node *kernel);

// The __local argument that stands for the parameter of that name and place, whether or not the
// launch has been bound; NULL if there is none.
const Argument *signature_find_local(Context *cx, const Launch *launch, const char *name,
                                     size_t index);

// What a parameter of this type takes.
ArgumentKind signature_kind(const Type *type);
// Of a scalar, or of what a buffer holds; LANE_NONE where the type does not tell.
Element signature_element(Context *cx, const Type *type);

#endif
