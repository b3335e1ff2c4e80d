// Finds the layer's notes on an object by its handle, from any thread.
#ifndef CLOPT_DRIVER_LAYER_REGISTRY_H
#define CLOPT_DRIVER_LAYER_REGISTRY_H

#include <stdbool.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

// The first member of each note.
typedef struct Entry {
    const void *handle;
    UT_hash_handle hh;
} Entry;

// A zeroed one is empty.
typedef struct Registry {
    Entry *entries;
} Registry;

// False if memory is short.
bool registry_add(Registry *registry, Entry *entry, const void *handle);
// Both return NULL for a handle that is not there.
void *registry_find(Registry *registry, const void *handle);
void *registry_remove(Registry *registry, const void *handle);

#endif
