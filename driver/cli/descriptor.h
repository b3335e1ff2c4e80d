// Whole reads and writes, on files and on the sockets between processes.
#ifndef CLOPT_DRIVER_CLI_DESCRIPTOR_H
#define CLOPT_DRIVER_CLI_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>

// Returns false, with errno set, if not all could be written.
bool descriptor_write(int descriptor, const void *bytes, size_t length);
// Returns false on an error, or if the data ends first.
bool descriptor_read(int descriptor, void *bytes, size_t length);

#endif
