// The folder holds capture.json, a .cl file for each source and a launch file for each saved
// launch, both named after kernels, and the launches' data in data/.
#include "driver/session/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/run/device/device.h"
#include "driver/session/data_store.h"
#include "driver/session/folder.h"
#include "driver/session/launch_file.h"
#include "driver/session/record.h"
#include "frontend/support/name.h"

// Checkpoints are this far apart, and further if they take long.
#define CHECKPOINT_SECONDS 0.2
enum { CHECKPOINT_FACTOR = 20, LONGEST_STEM = 100 };

struct Capture {
    const char *folder;
    Strings old_files; // of an earlier capture in its place
    bool has_begun, has_failed;
    Map names; // of its files
    DataStore data;
    double next_checkpoint;
};

static void commit(Context *cx, void *outputs) {
    outputs_commit(cx, outputs);
}

static void commit_privately(Context *cx, const Capture *capture, Outputs *outputs) {
    const mode_t mask = umask(S_IRWXG | S_IRWXO);
    outputs->folder = capture->folder;
    const bool is_written = context_try(cx, commit, outputs);
    umask(mask);
    if (!is_written)
        context_unwind(cx);
}

static void list_old_files(Context *cx, const Json *index, Strings *files) {
    FOR_EACH (kernel, &index_list(cx, index, "kernels")->items) {
        if (json_member(*kernel, "source"))
            VECTOR_PUSH(cx, files, index_file(cx, *kernel, "source"));
        FOR_EACH (launch, &index_list(cx, *kernel, "saved")->items)
            VECTOR_PUSH(cx, files, index_file(cx, *launch, "file"));
    }
}

// Two captures in one folder would replace each other's data. The lock lasts as long as clopt.
static void lock_folder(Context *cx, const char *folder) {
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        context_fail(cx, 0, "another clopt is capturing to %s; give -o another folder", folder);
}

Capture *capture_create(Context *cx, const char *folder) {
    Capture *capture = NEW(cx, Capture);
    capture->folder = capture->data.capture = folder;
    const Json *index = folder_claim(cx, folder, &capture_kind);
    if (index)
        list_old_files(cx, index, &capture->old_files);
    map_add(cx, &capture->names, name_of(cx, capture_kind.index));
    commit_privately(cx, capture, &(Outputs){0});
    lock_folder(cx, folder);
    return capture;
}

// An earlier capture goes only once there is something to put in its place.
static void begin(Context *cx, Capture *capture) {
    if (capture->has_begun)
        return;
    capture->has_begun = true;
    unlink(folder_path(cx, capture->folder, capture_kind.index));
    FOR_EACH (file, &capture->old_files)
        unlink(folder_path(cx, capture->folder, *file));
    data_store_clear(cx, &capture->data);
}

// KERNEL.EXTENSION, or KERNEL.2.EXTENSION and so on. A file of the user's keeps its name.
static const char *new_name(Context *cx, Capture *capture, const char *kernel,
                            const char *extension) {
    for (int number = 1;; number++) {
        const char *suffix = number > 1 ? string_format(cx, ".%d", number) : "";
        const char *name = string_format(cx, "%.*s%s%s", LONGEST_STEM, kernel, suffix, extension);
        if (map_add(cx, &capture->names, name_of(cx, name)) &&
            access(folder_path(cx, capture->folder, name), F_OK) != 0)
            return name;
    }
}

void capture_add_source(Session *session, const SeenKernel *kernel) {
    Context *cx = session->job->cx;
    Capture *capture = session->capture;
    SeenSource *source = kernel->source;
    if (source->file || !*source->text)
        return;
    begin(cx, capture);
    const char *name = new_name(cx, capture, kernel->name, ".cl");
    Outputs outputs = {0};
    outputs_add(cx, &outputs, folder_path(cx, capture->folder, name),
                &(Text){.bytes = (char *)source->text, .length = strlen(source->text)});
    commit_privately(cx, capture, &outputs);
    source->file = name;
}

void capture_add_launch(Session *session, SeenKernel *kernel, const Message *request) {
    Context *cx = session->job->cx;
    Capture *capture = session->capture;
    capture->data.ledger = session->ledger;
    SavedLaunch launch = launch_file_make(cx, kernel, request, &capture->data);
    if (!launch.contents)
        return;
    launch.file = new_name(cx, capture, kernel->name, ".json");
    VECTOR_PUSH(cx, &kernel->launches, launch);
}

static void save(Context *cx, void *data) {
    const Session *session = data;
    Capture *capture = session->capture;
    begin(cx, capture);
    Outputs outputs = {0};
    FOR_EACH (kernel, &session->kernels) {
        FOR_EACH (launch, &(*kernel)->launches) {
            const Text text = launch_file_spell(cx, *kernel, launch);
            outputs_add(cx, &outputs, folder_path(cx, capture->folder, launch->file), &text);
        }
    }
    const Text index = json_text(cx, record_make(cx, session));
    outputs_add(cx, &outputs, folder_path(cx, capture->folder, capture_kind.index), &index);
    commit_privately(cx, capture, &outputs);
}

// A program that fails as it starts must not cost the user an earlier capture.
static bool keeps_earlier(const Session *session) {
    const Capture *capture = session->capture;
    return !capture->has_begun && !session->kernels.count && capture->old_files.count;
}

bool capture_save(Session *session) {
    if (keeps_earlier(session)) {
        context_report(session->job->cx, SEVERITY_WARNING, 0,
                       "the program launched no kernel, so the earlier capture in %s stays",
                       session->capture->folder);
        return false;
    }
    const char *error = job_attempt(session->job, save, session);
    if (error && !session->capture->has_failed)
        context_report(session->job->cx, SEVERITY_ERROR, 0, "%s", error);
    session->capture->has_failed = error != NULL;
    return !error;
}

void capture_checkpoint(Session *session) {
    const double start = clock_seconds();
    if (start < session->capture->next_checkpoint || session->capture->has_failed ||
        keeps_earlier(session))
        return;
    capture_save(session);
    const double end = clock_seconds();
    session->capture->next_checkpoint =
        end + CHECKPOINT_SECONDS + CHECKPOINT_FACTOR * (end - start);
}
