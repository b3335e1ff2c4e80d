// A callback may enqueue a kernel, but OpenCL lets it neither wait nor build: it may be on the very
// thread that would have to do the work.
#include "driver/layer/callback.h"

#include <stdlib.h>

#include "driver/layer/layer.h"

typedef struct Callback {
    void(CL_CALLBACK *notify)(cl_event, cl_int, void *);
    void *data;
} Callback;

static _Thread_local unsigned depth;

bool callback_is_running(void) {
    return depth > 0;
}

// The driver calls each callback exactly once.
static void CL_CALLBACK call_back(cl_event event, cl_int status, void *data) {
    const Callback callback = *(Callback *)data;
    free(data);
    depth++;
    callback.notify(event, status, callback.data);
    depth--;
}

cl_int clSetEventCallback(cl_event event, cl_int command_exec_callback_type,
                          void(CL_CALLBACK *pfn_notify)(cl_event, cl_int, void *),
                          void *user_data) {
    if (!pfn_notify || !session_ledger())
        return next()->clSetEventCallback(event, command_exec_callback_type, pfn_notify, user_data);
    Callback *callback = malloc(sizeof *callback);
    if (!callback)
        return CL_OUT_OF_HOST_MEMORY;
    *callback = (Callback){pfn_notify, user_data};
    const cl_int error =
        next()->clSetEventCallback(event, command_exec_callback_type, call_back, callback);
    if (error != CL_SUCCESS)
        free(callback);
    return error;
}
