// The files through which the layer reaches clopt. Only the user may enter their folder.
#include "driver/session/session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static _Noreturn void fail_to_make(Context *cx, const char *path) {
    context_fail(cx, 0, "cannot create %s: %s", path, strerror(errno));
}

static const char *make_folder(Context *cx) {
    // A socket's address is short, and the program may change its current folder.
    enum { LONGEST_PARENT = 70 };
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/' || strlen(parent) > LONGEST_PARENT)
        parent = "/tmp";
    char *folder = string_format(cx, "%s/clopt-XXXXXX", parent);
    if (!mkdtemp(folder))
        fail_to_make(cx, string_format(cx, "a folder in %s", parent));
    return folder;
}

// The file is sparse. What is used of it is allocated first, since on a full disk a store to a hole
// would kill the program.
bool session_reserve_tally(const Session *session, uint32_t number) {
    const size_t size = offsetof(Ledger, tallies) + (number + 1) * sizeof(Tally);
    errno = posix_fallocate(session->ledger_file, 0, (off_t)size);
    return errno == 0;
}

static void make_ledger(Session *session, const char *path) {
    const int file = session->ledger_file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    void *memory =
        file >= 0 && ftruncate(file, sizeof(Ledger)) == 0 && session_reserve_tally(session, 0)
            ? mmap(NULL, sizeof(Ledger), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    if (memory == MAP_FAILED)
        fail_to_make(session->job->cx, path);
    session->ledger = memory;
}

static int make_listener(Context *cx, const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0 || bind(listener, (const struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0)
        fail_to_make(cx, path);
    return listener;
}

static const char *path_of(const Session *session, const char *name) {
    return string_format(session->job->cx, "%s/%s", session->folder, name);
}

void session_open(Session *session) {
    Context *cx = session->job->cx;
    session->listener = session->ledger_file = -1;
    session->folder = make_folder(cx);
    make_ledger(session, path_of(session, SESSION_LEDGER));
    session->listener = make_listener(cx, path_of(session, SESSION_SOCKET));
}

void session_close(Session *session) {
    if (!session->folder)
        return;
    FOR_EACH (kernel, &session->kernels)
        FOR_EACH (launch, &(*kernel)->launches)
            json_decref(launch->contents);
    if (session->listener >= 0)
        close(session->listener);
    if (session->ledger_file >= 0)
        close(session->ledger_file);
    if (session->ledger)
        munmap(session->ledger, sizeof(Ledger));
    unlink(path_of(session, SESSION_SOCKET));
    unlink(path_of(session, SESSION_LEDGER));
    rmdir(session->folder);
}
