// Creates, fills and restores a launch's memory.
#include "driver/run/device/workspace.h"

#include <string.h>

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

static cl_mem create_image(Context *cx, Device *device, const Argument *argument) {
    const ImageShape *shape = &argument->image;
    cl_image_format format = {shape->order, shape->format};
    cl_image_desc description = {
        .image_type = shape->is_3d ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D,
        .image_width = shape->size[0],
        .image_height = shape->size[1],
        .image_depth = shape->size[2],
    };
    cl_int error = CL_SUCCESS;
    cl_mem image = device->cl->CreateImage(device->context, CL_MEM_READ_WRITE, &format,
                                           &description, NULL, &error);
    device_check(cx, device, error, "create the image '%s'", argument->name);
    device_own(cx, device, RESOURCE_MEMORY, image);
    return image;
}

// A guard could push a __constant buffer past the device's limit, and would hide stray reads from
// Oclgrind, which checks every access itself.
static bool needs_guard(const Device *device, const Argument *argument) {
    return argument->kind == ARGUMENT_BUFFER && !argument->is_constant &&
           strcmp(device->info.platform, "Oclgrind") != 0;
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
                       .guard_bytes = needs_guard(device, argument) ? GUARD_BYTES : 0};
        store.initial = create_buffer(cx, device, argument, store.bytes + store.guard_bytes);
        store.expected = create_buffer(cx, device, argument, store.bytes + store.guard_bytes);
        store.current = create_buffer(cx, device, argument, store.bytes + store.guard_bytes);
        if (argument->kind == ARGUMENT_IMAGE)
            store.image = create_image(cx, device, argument);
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

static void write_bytes(Context *cx, Device *device, cl_mem buffer, size_t offset, size_t length,
                        const void *bytes) {
    cl_int error = device->cl->EnqueueWriteBuffer(device->queue, buffer, CL_TRUE, offset, length,
                                                  bytes, 0, NULL, NULL);
    device_check(cx, device, error, "fill a buffer");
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
    write_bytes(cx, workspace->device, buffer, 0, done, block);
    for (; done < bytes; done *= 2)
        copy_bytes(cx, workspace->device, buffer, buffer, done,
                   done < bytes - done ? done : bytes - done);
}

void workspace_fill(Context *cx, Workspace *workspace, uint64_t seed) {
    unsigned char guard[GUARD_BYTES];
    memset(guard, GUARD_PATTERN, sizeof guard);
    seed *= workspace->stores.count;
    FOR_EACH (store, &workspace->stores) {
        fill_buffer(cx, workspace, store->argument, seed++, store->initial);
        if (store->guard_bytes)
            write_bytes(cx, workspace->device, store->initial, store->bytes, sizeof guard, guard);
    }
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
        if (store->image)
            error = device->cl->EnqueueCopyBufferToImage(
                device->queue, store->initial, store->image, 0, origin, store->argument->image.size,
                0, NULL, NULL);
        else
            copy_bytes(cx, device, store->initial, store->current, 0,
                       store->bytes + store->guard_bytes);
        device_check(cx, device, error, "fill the image '%s'", store->argument->name);
    }
}

void workspace_collect(Context *cx, Workspace *workspace) {
    Device *device = workspace->device;
    FOR_EACH (store, &workspace->stores) {
        if (!store->image)
            continue;
        cl_int error = device->cl->EnqueueCopyImageToBuffer(
            device->queue, store->image, store->current, origin, store->argument->image.size, 0, 0,
            NULL, NULL);
        device_check(cx, device, error, "read the image '%s'", store->argument->name);
    }
}

void workspace_keep(Context *cx, Workspace *workspace) {
    FOR_EACH (store, &workspace->stores)
        copy_bytes(cx, workspace->device, store->current, store->expected, 0,
                   store->bytes + store->guard_bytes);
}
