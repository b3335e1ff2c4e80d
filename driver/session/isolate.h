// Work on a program's sources happens in a child process. Whatever they hold, clopt then lives to
// answer the layer and to pass on the program's exit status.
#ifndef CLOPT_DRIVER_SESSION_ISOLATE_H
#define CLOPT_DRIVER_SESSION_ISOLATE_H

#include "driver/layer/protocol/message.h"
#include "frontend/support/text.h"

typedef VECTOR(Bytes) Fields;

// It gets a fresh context, and adds its results to the fields.
typedef void IsolatedWork(Context *cx, const void *data, Fields *results);

// Returns NULL, or why the work failed, crashed or took too long. The caller frees the results.
const char *isolate(Context *cx, IsolatedWork *work, const void *data, Message *results);

// A field that holds a copy of an object.
Bytes field_copy(Context *cx, const void *object, size_t size);

#endif
