// The ordinary OpenCL host code that both C examples share.
#ifndef RUN_H
#define RUN_H

#include <stddef.h>

// Builds the source, runs a kernel of it with `global_size` work-items on an image of `pixels`,
// and checks the result. `local_size` may be NULL. Returns an exit status.
int run_brighten(const char *source, const char *options, const char *kernel_name, size_t pixels,
                 size_t global_size, const size_t *local_size);

#endif
