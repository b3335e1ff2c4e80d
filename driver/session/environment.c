// A standard layer is named in OPENCL_LAYERS. Where the loader that comes first has no layers, as
// CUDA's has none, the layer is preloaded too, and the program keeps its loader and its platforms.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr() and memmem()
#include "driver/session/environment.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backend/paths.h"

#define LAYER_NAME "libclopt_layer.so"
#define LOADER_NAME "libOpenCL.so.1"
#define LAYERS_VARIABLE "OPENCL_LAYERS"

const char *environment_own_path(Context *cx) {
    char path[PATH_MAX];
    if (!realpath("/proc/self/exe", path))
        context_fail(cx, 0, "cannot find clopt's own file: %s", strerror(errno));
    return string_duplicate(cx, path);
}

static const char *find_layer(Context *cx) {
    const char *folder = path_folder(cx, environment_own_path(cx));
    const char *places[] = {string_format(cx, "%s" LAYER_NAME, folder),
                            string_format(cx, "%s" CLOPT_LAYER_FOLDER "/" LAYER_NAME, folder)};
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        if (access(places[i], R_OK) != 0)
            continue;
        if (strchr(places[i], ':'))
            context_fail(cx, 0, "a loader cannot be given %s, whose path has a colon", places[i]);
        return path_absolute(cx, places[i]);
    }
    context_fail(cx, 0, "cannot find the OpenCL layer, neither as %s nor as %s", places[0],
                 places[1]);
}

// The file that holds a symbol of a library, as the dynamic linker finds it; or NULL.
static const char *file_of(const char *library, const char *symbol) {
    void *handle = dlopen(library, RTLD_LAZY);
    Dl_info place;
    return handle && dladdr(dlsym(handle, symbol), &place) ? place.dli_fname : NULL;
}

// A loader tells whether it has layers only by loading them, along with every driver. Looking for
// the variable's name in its file is as sure, and starts nothing.
static bool has_layers(Context *cx, const char *loader) {
    FILE *file = fopen(loader, "rb");
    if (!file)
        return false;
    Text bytes = {0};
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, file));)
        text_append(cx, &bytes, block, count);
    fclose(file);
    return memmem(text_string(&bytes), bytes.length, LAYERS_VARIABLE, strlen(LAYERS_VARIABLE));
}

static void set(Context *cx, const char *variable, const char *value) {
    if (setenv(variable, value, 1) != 0)
        context_fail(cx, 0, "cannot set %s: %s", variable, strerror(errno));
}

static void append(Context *cx, const char *variable, const char *path) {
    const char *old = getenv(variable);
    if (!old || !strstr(old, path))
        set(cx, variable, old && *old ? string_format(cx, "%s:%s", old, path) : path);
}

static void preload(Context *cx, const char *layer) {
    if (strchr(layer, ' '))
        context_fail(cx, 0,
                     "this OpenCL loader has no layers, and %s cannot be preloaded instead, since "
                     "its path has a blank",
                     layer);
    append(cx, "LD_PRELOAD", layer);
    // OpenCV opens a loader by name, which no preloading reaches. The system's lies beside libc.
    const char *libc = file_of("libc.so.6", "getenv");
    const char *system = string_format(cx, "%s" LOADER_NAME, libc ? path_folder(cx, libc) : "/");
    if (!getenv("OPENCV_OPENCL_RUNTIME") && has_layers(cx, system))
        set(cx, "OPENCV_OPENCL_RUNTIME", system);
}

void environment_prepare(const Session *session) {
    Context *cx = session->job->cx;
    const char *layer = find_layer(cx), *loader = file_of(LOADER_NAME, "clGetPlatformIDs");
    set(cx, SESSION_VARIABLE, session->folder);
    append(cx, LAYERS_VARIABLE, layer);
    if (loader && !has_layers(cx, loader))
        preload(cx, layer);
    // These libraries would load binaries from their caches, and never show the source.
    set(cx, "PYOPENCL_NO_CACHE", "1");
    set(cx, "OPENCV_OPENCL_CACHE_ENABLE", "0");
}
