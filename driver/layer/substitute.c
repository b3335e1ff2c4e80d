// Builds rewritten sources, once for each program and device.
#include "driver/layer/substitute.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

struct Substitute {
    Substitute *next;            // of the same program
    Substitute *earlier, *later; // among all
    cl_context context;
    bool holds_context; // not every driver counts a program among a context's references
    cl_device_id device;
    uint32_t source;
    char *text;
    cl_program handle; // NULL if it did not build
};

static Substitute *all;
static pthread_mutex_t all_lock = PTHREAD_MUTEX_INITIALIZER;

static cl_uint references_of(cl_context context) {
    cl_uint count = 0;
    next()->clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof count, &count, NULL);
    return count;
}

static void build(Substitute *substitute, const char *options) {
    // Some drivers print a count of warnings on the program's standard error.
    static const char quiet[] = " -w";
    const size_t size = strlen(options) + sizeof quiet;
    char *quiet_options = malloc(size);
    if (!quiet_options)
        return;
    snprintf(quiet_options, size, "%s%s", options, quiet);

    const char *text = substitute->text;
    const cl_uint references = references_of(substitute->context);
    cl_program handle =
        next()->clCreateProgramWithSource(substitute->context, 1, &text, NULL, NULL);
    const bool holds_context = references_of(substitute->context) > references;
    if (handle && next()->clBuildProgram(handle, 1, &substitute->device, quiet_options, NULL,
                                         NULL) == CL_SUCCESS) {
        substitute->handle = handle;
        substitute->holds_context = holds_context;
    } else if (handle) {
        next()->clReleaseProgram(handle);
    }
    free(quiet_options);
}

static Substitute *find_or_build(Program *program, const Routine *routine, const char *text) {
    Substitute *substitute = NULL;
    LL_FOREACH(program->substitutes, substitute) {
        if (substitute->device == routine->device && substitute->source == routine->source &&
            strcmp(substitute->text, text) == 0)
            return substitute;
    }
    substitute = calloc(1, sizeof *substitute);
    char *copy = strdup(text);
    if (!substitute || !copy) {
        free(substitute);
        free(copy);
        return NULL;
    }
    *substitute = (Substitute){.context = program->context,
                               .device = routine->device,
                               .source = routine->source,
                               .text = copy};
    build(substitute, routine->options);
    LL_PREPEND(program->substitutes, substitute);
    pthread_mutex_lock(&all_lock);
    DL_APPEND2(all, substitute, earlier, later);
    pthread_mutex_unlock(&all_lock);
    return substitute;
}

cl_program substitute_for(const Call *call, const char *text) {
    Program *program = call->kernel->program;
    pthread_mutex_lock(&program->lock);
    const Substitute *substitute = find_or_build(program, call->routine, text);
    pthread_mutex_unlock(&program->lock);
    return substitute ? substitute->handle : NULL;
}

void substitutes_free(Program *program) {
    Substitute *substitute = NULL, *following = NULL;
    LL_FOREACH_SAFE(program->substitutes, substitute, following) {
        pthread_mutex_lock(&all_lock);
        DL_DELETE2(all, substitute, earlier, later);
        pthread_mutex_unlock(&all_lock);
        if (substitute->handle)
            next()->clReleaseProgram(substitute->handle);
        free(substitute->text);
        free(substitute);
    }
}

cl_uint substitutes_holding(cl_context context) {
    cl_uint count = 0;
    const Substitute *substitute = NULL;
    pthread_mutex_lock(&all_lock);
    DL_FOREACH2(all, substitute, later) {
        count += substitute->context == context && substitute->holds_context;
    }
    pthread_mutex_unlock(&all_lock);
    return count;
}
