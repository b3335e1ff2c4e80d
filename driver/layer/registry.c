// The lock is never held across a call to the driver, whose callbacks may come back to the layer.
#include "driver/layer/registry.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

bool registry_add(Registry *registry, Entry *entry, const void *handle) {
    entry->handle = handle;
    pthread_mutex_lock(&lock);
    HASH_ADD_PTR(registry->entries, handle, entry);
    pthread_mutex_unlock(&lock);
    return entry->hh.tbl != NULL;
}

void *registry_find(Registry *registry, const void *handle) {
    Entry *entry = NULL;
    pthread_mutex_lock(&lock);
    HASH_FIND_PTR(registry->entries, &handle, entry);
    pthread_mutex_unlock(&lock);
    return entry;
}

void *registry_remove(Registry *registry, const void *handle) {
    Entry *entry = NULL;
    pthread_mutex_lock(&lock);
    HASH_FIND_PTR(registry->entries, &handle, entry);
    if (entry)
        HASH_DEL(registry->entries, entry);
    pthread_mutex_unlock(&lock);
    return entry;
}
