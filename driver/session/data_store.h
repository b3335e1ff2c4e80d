// The contents of buffers and images in a capture. Equal contents are stored once.
#ifndef CLOPT_DRIVER_SESSION_DATA_STORE_H
#define CLOPT_DRIVER_SESSION_DATA_STORE_H

#include "driver/session/session.h"

typedef struct DataStore {
    const char *capture;  // its folder
    Ledger *ledger;       // which has the limit, and the bytes so far
    VECTOR(size_t) sizes; // of the files, by their numbers
} DataStore;

// Removes the files of an earlier capture.
void data_store_clear(Context *cx, const DataStore *store);
// Stores the bytes, with zeros after them up to `size`. Returns the file's path from the capture's
// folder, or NULL if it would pass the limit.
const char *data_store_add(Context *cx, DataStore *store, Bytes contents, size_t size);

#endif
