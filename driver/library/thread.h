// Runs the library's work apart from the host's thread, whose stack and settings are not ours.
#ifndef CLOPT_DRIVER_LIBRARY_THREAD_H
#define CLOPT_DRIVER_LIBRARY_THREAD_H

#include <stdbool.h>

// Runs `body` with a stack that the deepest input fits, the C locale and the default arithmetic,
// and waits for it. Returns false, with nothing run, if there are no resources for that.
bool thread_run(void (*body)(void *data), void *data);

#endif
