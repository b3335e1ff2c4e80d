// The programs that the layer builds from rewritten sources. The host never sees one.
#ifndef CLOPT_DRIVER_LAYER_SUBSTITUTE_H
#define CLOPT_DRIVER_LAYER_SUBSTITUTE_H

#include "driver/layer/routine.h"

// Builds the text as the call's program was built, unless another kernel has needed it already.
// The result lives as long as that program. NULL if the driver refuses.
cl_program substitute_for(const Call *call, const char *text);
void substitutes_free(Program *program);

// How many of a context's references are theirs.
cl_uint substitutes_holding(cl_context context);

#endif
