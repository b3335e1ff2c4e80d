// Notes on the buffers that are too large for a rewrite.
#ifndef CLOPT_DRIVER_LAYER_BUFFER_H
#define CLOPT_DRIVER_LAYER_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

// For a value as clSetKernelArg() takes it, of whatever type.
bool buffer_is_huge(size_t size, const void *value);

#endif
