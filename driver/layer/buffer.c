// Passes take a buffer to have fewer than 2^31 elements, and a kernel may address any one in bytes.
// A note stays until its handle is used again: a stale one only makes the original run.
#include "driver/layer/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "driver/layer/layer.h"
#include "driver/layer/registry.h"

static Registry huge_buffers;
// Most programs have none, and then need no lock. If a note is missing, all buffers count as huge.
static atomic_bool has_any, lacks_note;

static cl_mem follow(cl_mem buffer) {
    size_t size = 0;
    if (!buffer || !session_ledger())
        return buffer;
    if (has_any)
        free(registry_remove(&huge_buffers, buffer));
    next()->clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    if (size <= INT32_MAX)
        return buffer;
    has_any = true;
    Entry *note = malloc(sizeof *note);
    if (!note || !registry_add(&huge_buffers, note, buffer)) {
        free(note);
        lacks_note = true;
    }
    return buffer;
}

bool buffer_is_huge(size_t size, const void *value) {
    void *handle = NULL;
    if (!has_any || !value || size != sizeof handle)
        return false;
    memcpy(&handle, value, sizeof handle);
    return lacks_note || registry_find(&huge_buffers, handle);
}

// ---- Hooks

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret) {
    return follow(next()->clCreateBuffer(context, flags, size, host_ptr, errcode_ret));
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_ptr,
                                    cl_int *errcode_ret) {
    return follow(next()->clCreateBufferWithProperties(context, properties, flags, size, host_ptr,
                                                       errcode_ret));
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags,
                         cl_buffer_create_type buffer_create_type, const void *buffer_create_info,
                         cl_int *errcode_ret) {
    return follow(next()->clCreateSubBuffer(buffer, flags, buffer_create_type, buffer_create_info,
                                            errcode_ret));
}
