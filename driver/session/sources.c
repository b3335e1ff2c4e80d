// A source is kept with its headers in it. So it stands alone in a capture, and it matches a plan
// or the cache only if its headers do too.
#include "driver/session/sources.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "backend/bundle.h"
#include "backend/paths.h"
#include "driver/run/device/probe.h"
#include "driver/session/isolate.h"
#include "frontend/preprocess/history.h"

#define SOURCE_NAME "source.cl"

// ---- Headers

// Preprocesses the request's text as if it were the file `path`, and lists the headers found.
static const char *find_headers(Context *cx, const Message *request, const char *path) {
    BuildOptions *options = NEW(cx, BuildOptions);
    options_take_string(cx, options, message_string(request, SOURCE_OPTIONS), 0);
    if (options->forced_includes.count)
        context_fail(cx, 0, "it is built with -include");
    const char *text = message_string(request, SOURCE_TEXT);
    cx->options = options;
    preprocess(cx, source_add(cx, path, text, strlen(text)));
    Strings paths = {0};
    FOR_EACH (header, &cx->tokens->history->header_list)
        VECTOR_PUSH(cx, &paths, path_absolute(cx, (*header)->source->path));
    return string_join(cx, &paths, "\n");
}

typedef struct Search {
    const Message *request;
    const char *headers;
} Search;

static void search_current_folder_last(Context *cx, void *data) {
    Search *search = data;
    search->headers = find_headers(cx, search->request, "/dev/null/" SOURCE_NAME);
}

// Some drivers look in the current folder before those of -I, and some after them.
static void bundle(Context *cx, const void *data, Fields *results) {
    Search other = {.request = data};
    if (chdir(message_string(other.request, SOURCE_FOLDER)) != 0)
        context_fail(cx, 0, "cannot enter the program's folder: %s", strerror(errno));
    const char *headers = find_headers(cx, other.request, SOURCE_NAME);
    Context *other_cx = context_create();
    if (!other_cx || !context_try(other_cx, search_current_folder_last, &other) ||
        strcmp(headers, other.headers) != 0)
        context_fail(cx, 0, "the current folder and a folder of -I hold headers of the same name");
    const Source *bundled = bundle_source(cx);
    VECTOR_PUSH(cx, results, (Bytes){bundled->bytes, bundled->length});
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

static const Target *target_of(Context *cx, const DeviceDescription *device, const Target *base) {
    DeviceInfo info = {.type = device->type, .local_bytes = device->local_bytes};
    snprintf(info.vendor, sizeof info.vendor, "%s", device->vendor);
    return probe_target(cx, &info, base);
}

RewriteRequest source_request(Context *cx, const Session *session, const SeenSource *source) {
    const Invocation *invocation = &session->job->invocation;
    RewriteRequest request = invocation->request;
    request.settings.target =
        target_of(cx, &source->device, invocation->has_target ? request.settings.target : NULL);
    BuildOptions given = {0};
    options_take_string(cx, &given, source->options, 0);
    // The headers are in the text, and warnings are the driver's business.
    request.options = (BuildOptions){.no_other_macros = true};
    FOR_EACH (word, &given.words)
        if (!string_starts_with(*word, "-I") && strcmp(*word, "-Werror") != 0)
            options_take(cx, &request.options, word, 1, 0);
    return request;
}

Source *source_file(Context *cx, const SeenSource *source) {
    return source_add(cx, source->file ? source->file : SOURCE_NAME, source->text,
                      strlen(source->text));
}
