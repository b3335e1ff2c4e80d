// A source is kept with its headers in it. So it stands alone in a capture, and it matches a plan
// or the cache only if its headers do too.
#include "driver/session/sources.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backend/bundle.h"
#include "driver/session/isolate.h"
#include "frontend/preprocess/history.h"

#define SOURCE_NAME "source.cl"

// ---- Headers

// Drivers search the current folder too: some before the folders of -I, and some after them.
typedef struct Search {
    const Message *request;
    bool is_current_folder_first;
    const Source *bundle;
    const char *headers; // the texts of all that were found, in skipped branches too
} Search;

static void search_headers(Context *cx, void *data) {
    Search *search = data;
    BuildOptions *options = NEW(cx, BuildOptions);
    if (search->is_current_folder_first)
        VECTOR_PUSH(cx, &options->include_folders, ".");
    options_take_string(cx, options, message_string(search->request, SOURCE_OPTIONS), 0);
    if (options->forced_includes.count)
        context_fail(cx, 0, "it is built with -include");
    // A file's own folder is searched first, and no header may have the file's name.
    const char *path = search->is_current_folder_first ? "<source>" : "/dev/null/<source>";
    const char *text = message_string(search->request, SOURCE_TEXT);
    cx->options = options;
    preprocess(cx, source_add(cx, path, text, strlen(text)));
    search->bundle = bundle_source(cx);
    Text headers = {0};
    FOR_EACH (header, &cx->tokens->history->header_list)
        text_printf(cx, &headers, "%zu %s", (size_t)(*header)->source->length,
                    (*header)->source->bytes);
    search->headers = text_string(&headers);
}

static void bundle(Context *cx, const void *data, Fields *results) {
    Search first = {data, .is_current_folder_first = true}, last = {.request = data};
    if (chdir(message_string(data, SOURCE_FOLDER)) != 0)
        context_fail(cx, 0, "cannot enter the program's folder: %s", strerror(errno));
    search_headers(cx, &first);
    Context *other_cx = context_create();
    if (!other_cx || !context_try(other_cx, search_headers, &last) ||
        strcmp(first.headers, last.headers) != 0)
        context_fail(
            cx, 0, "the current folder and a folder of -I hold different headers of the same name");
    VECTOR_PUSH(cx, results, (Bytes){first.bundle->bytes, first.bundle->length});
}

static bool may_include(const Message *request) {
    const char *text = message_string(request, SOURCE_TEXT);
    return strstr(text, "include") || strstr(text, "import") ||
           strstr(message_string(request, SOURCE_OPTIONS), "-include");
}

// ---- The catalogue

static bool is_same(const SeenSource *one, const SeenSource *other) {
    return memcmp(&one->device, &other->device, sizeof one->device) == 0 &&
           strcmp(one->options, other->options) == 0 && strcmp(one->text, other->text) == 0 &&
           strcmp(one->obstacle ? one->obstacle : "", other->obstacle ? other->obstacle : "") == 0;
}

static uint32_t find_or_add(Session *session, const SeenSource *source) {
    Context *cx = session->job->cx;
    for (uint32_t i = 0; i < session->sources.count; i++)
        if (is_same(session->sources.items[i], source))
            return i;
    SeenSource *kept = NEW(cx, SeenSource);
    *kept = (SeenSource){
        source->device, string_duplicate(cx, source->options), string_duplicate(cx, source->text),
        .obstacle = source->obstacle ? string_duplicate(cx, source->obstacle) : NULL};
    VECTOR_PUSH(cx, &session->sources, kept);
    return (uint32_t)session->sources.count - 1;
}

uint32_t sources_add(Session *session, const Message *request) {
    Context *cx = session->job->cx;
    const char *obstacle = message_string(request, SOURCE_OBSTACLE);
    SeenSource source = {.options = message_string(request, SOURCE_OPTIONS),
                         .text = message_string(request, SOURCE_TEXT),
                         .obstacle = *obstacle ? obstacle : NULL};
    message_read(request, SOURCE_DEVICE, &source.device, sizeof source.device);
    Message bundled = {0};
    if (may_include(request)) {
        const char *error = isolate(cx, bundle, request, &bundled);
        if (error)
            source.obstacle = string_format(cx, "clopt cannot read its source: %s", error);
        else
            source.text = message_string(&bundled, 0);
    }
    const uint32_t number = find_or_add(session, &source);
    message_free(&bundled);
    return number;
}

SeenKernel *sources_add_kernel(Session *session, SeenSource *source, const char *name) {
    Context *cx = session->job->cx;
    FOR_EACH (kernel, &source->kernels)
        if (strcmp((*kernel)->name, name) == 0)
            return *kernel;
    const uint32_t number = (uint32_t)session->kernels.count;
    if (number == MAX_TALLIES || !session_reserve_tally(session, number))
        return NULL;
    SeenKernel *kernel = NEW(cx, SeenKernel);
    *kernel = (SeenKernel){source, string_duplicate(cx, name), number,
                           &session->ledger->tallies[number], .refusal = source->obstacle};
    VECTOR_PUSH(cx, &source->kernels, kernel);
    VECTOR_PUSH(cx, &session->kernels, kernel);
    return kernel;
}

// ---- Reading

static DeviceInfo info_of(const DeviceDescription *device) {
    DeviceInfo info = {.type = device->type, .local_bytes = device->local_bytes};
    snprintf(info.vendor, sizeof info.vendor, "%s", device->vendor);
    snprintf(info.platform, sizeof info.platform, "%s", device->platform);
    snprintf(info.driver_version, sizeof info.driver_version, "%s", device->driver_version);
    return info;
}

RewriteRequest source_request(Context *cx, const Session *session, const SeenSource *source) {
    const Invocation *invocation = &session->job->invocation;
    RewriteRequest request = invocation->request;
    const DeviceInfo device = info_of(&source->device);
    probe_fit(cx, &device, invocation->has_target, &request.settings);
    BuildOptions given = {0};
    options_take_string(cx, &given, source->options, 0);
    // The headers are in the text, and warnings are the driver's business.
    request.options = (BuildOptions){.no_other_macros = true, .same_headers = true};
    FOR_EACH (word, &given.words)
        if (!string_starts_with(*word, "-I") && strcmp(*word, "-Werror") != 0)
            options_take(cx, &request.options, word, 1, 0);
    return request;
}

const Probe *source_probe(Context *cx, const SeenSource *source) {
    unsetenv(SESSION_VARIABLE); // or the layer would ask the very process that waits for this one
    Probe *probe = NEW(cx, Probe);
    *probe = probe_find(cx, source->device.name);
    return probe;
}

Source *source_file(Context *cx, const SeenSource *source) {
    return source_add(cx, source->file ? source->file : SOURCE_NAME, source->text,
                      strlen(source->text));
}
