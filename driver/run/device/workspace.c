// Creates, fills and restores a launch's memory.
#include "driver/run/device/workspace.h"

#include <string.h>

#include "driver/run/device/guard.h"

static bool has_store(const Argument *argument) {
    return argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_IMAGE;
}

static cl_mem create_buffer(Context *cx, Device *device, const Argument *argument, size_t bytes) {
    cl_int error = CL_SUCCESS;
    cl_mem buffer =
        device->cl->CreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    device_check(cx, device, error, "allocate %zu bytes for '%s'", bytes, argument->name);
    device_own(cx, device, RESOURCE_MEMORY, buffer);
    return buffer;
}

// An image1d_buffer_t is a view of `current`, and every other image is a copy.
static bool has_own_image(const Store *store) {
    return store->image && store->argument->image.type->constant != CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

static cl_image_desc describe_image(const Store *store) {
    const ImageShape *shape = &store->argument->image;
    cl_image_desc description = {.image_type = shape->type->constant,
                                 .image_width = shape->size[0]};
    for (int d = 1; d < 3 && shape->type->sides[d]; d++) {
        if (strcmp(shape->type->sides[d], "array_size") == 0)
            description.image_array_size = shape->size[d];
        else
            *(d == 1 ? &description.image_height : &description.image_depth) = shape->size[d];
    }
    if (description.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        description.buffer = store->current;
    return description;
}

static cl_mem create_image(Context *cx, Device *device, const Store *store) {
    const Argument *argument = store->argument;
    const cl_image_format format = {argument->image.order, argument->image.format};
    const cl_image_desc description = describe_image(store);
    cl_int error = CL_SUCCESS;
    cl_mem image = device->cl->CreateImage(device->context, CL_MEM_READ_WRITE, &format,
                                           &description, NULL, &error);
    device_check(cx, device, error, "create the image '%s'", argument->name);
    device_own(cx, device, RESOURCE_MEMORY, image);
    return image;
}

// The guard after the data is part of the sub-buffer, since some drivers drop a store outside it.
static cl_mem create_between_guards(Context *cx, Device *device, Store *store) {
    const Argument *argument = store->argument;
    store->guarded = create_buffer(cx, device, argument, store->bytes + 2 * store->guard_bytes);
    const cl_buffer_region region = {store->guard_bytes, store->bytes + store->guard_bytes};
    cl_int error = CL_SUCCESS;
    cl_mem part = device->cl->CreateSubBuffer(store->guarded, CL_MEM_READ_WRITE,
                                              CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    device_check(cx, device, error, "put guards around '%s'", argument->name);
    device_own(cx, device, RESOURCE_MEMORY, part);
    return part;
}

Workspace *workspace_create(Context *cx, Device *device, const Launch *launch) {
    Workspace *workspace = NEW(cx, Workspace);
    *workspace = (Workspace){.device = device, .launch = launch, .owner = cx};
    FOR_EACH (item, &launch->arguments) {
        const Argument *argument = *item;
        if (!has_store(argument))
            continue;
        Store store = {.argument = argument,
                       .bytes = argument_bytes(argument),
                       .guard_bytes = guard_bytes(device, argument),
                       .floors = NEW_ARRAY(cx, double, argument->layout.fields.count)};
        store.initial = create_buffer(cx, device, argument, store.bytes);
        store.expected = create_buffer(cx, device, argument, store.bytes);
        store.current = store.guard_bytes ? create_between_guards(cx, device, &store)
                                          : create_buffer(cx, device, argument, store.bytes);
        if (argument->kind == ARGUMENT_IMAGE)
            store.image = create_image(cx, device, &store);
        VECTOR_PUSH(cx, &workspace->stores, store);
    }
    return workspace;
}

size_t workspace_bytes(const Launch *launch) {
    size_t bytes = 0;
    FOR_EACH (argument, &launch->arguments)
        if (has_store(*argument))
            bytes += argument_bytes(*argument) * ((*argument)->kind == ARGUMENT_IMAGE ? 4 : 3);
    return bytes;
}

void *workspace_scratch(Workspace *workspace, size_t bytes) {
    if (bytes > workspace->scratch_bytes) {
        workspace->scratch = context_allocate(workspace->owner, bytes);
        workspace->scratch_bytes = bytes;
    }
    return workspace->scratch;
}

static void copy_bytes(Context *cx, Device *device, cl_mem from, cl_mem to, size_t to_offset,
                       size_t length) {
    cl_int error =
        device->cl->EnqueueCopyBuffer(device->queue, from, to, 0, to_offset, length, 0, NULL, NULL);
    device_check(cx, device, error, "copy a buffer");
}

static void fill_buffer(Context *cx, Workspace *workspace, const Argument *argument, uint64_t seed,
                        cl_mem buffer) {
    size_t done = argument_block_bytes(argument), bytes = argument_bytes(argument);
    void *block = workspace_scratch(workspace, done);
    argument_fill(cx, argument, seed, block);
    device_write(cx, workspace->device, buffer, 0, done, block);
    for (; done < bytes; done *= 2)
        copy_bytes(cx, workspace->device, buffer, buffer, done,
                   done < bytes - done ? done : bytes - done);
}

void workspace_fill(Context *cx, Workspace *workspace, uint64_t seed) {
    seed *= workspace->stores.count;
    FOR_EACH (store, &workspace->stores)
        fill_buffer(cx, workspace, store->argument, seed++, store->initial);
}

Store *workspace_store(const Workspace *workspace, const char *name) {
    FOR_EACH (store, &workspace->stores)
        if (strcmp(store->argument->name, name) == 0)
            return store;
    return NULL;
}

cl_mem workspace_extra_buffer(Context *cx, Workspace *workspace, const Argument *argument) {
    cl_mem buffer = create_buffer(cx, workspace->device, argument, argument_bytes(argument));
    fill_buffer(cx, workspace, argument, 0, buffer);
    return buffer;
}

static const size_t origin[3] = {0};

void workspace_restore(Context *cx, Workspace *workspace, Restore which) {
    Device *device = workspace->device;
    FOR_EACH (store, &workspace->stores) {
        if (which == RESTORE_WRITTEN && !store->is_written)
            continue;
        cl_int error = CL_SUCCESS;
        if (has_own_image(store))
            error = device->cl->EnqueueCopyBufferToImage(
                device->queue, store->initial, store->image, 0, origin, store->argument->image.size,
                0, NULL, NULL);
        else
            copy_bytes(cx, device, store->initial, store->current, 0, store->bytes);
        device_check(cx, device, error, "fill the image '%s'", store->argument->name);
        if (which == RESTORE_ALL && store->guarded)
            guard_fill(cx, workspace, store);
    }
}

void workspace_collect(Context *cx, Workspace *workspace) {
    Device *device = workspace->device;
    FOR_EACH (store, &workspace->stores) {
        if (!has_own_image(store))
            continue;
        cl_int error = device->cl->EnqueueCopyImageToBuffer(
            device->queue, store->image, store->current, origin, store->argument->image.size, 0, 0,
            NULL, NULL);
        device_check(cx, device, error, "read the image '%s'", store->argument->name);
    }
}

void workspace_keep(Context *cx, Workspace *workspace) {
    FOR_EACH (store, &workspace->stores)
        copy_bytes(cx, workspace->device, store->current, store->expected, 0, store->bytes);
}
