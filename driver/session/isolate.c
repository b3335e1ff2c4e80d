// The child sends one message, whose last field is its error, and is empty if there was none.
#include "driver/session/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "driver/cli/process.h"

// The program is waiting meanwhile.
enum { MOST_SECONDS = 30 };

typedef struct Errand {
    IsolatedWork *work;
    const void *data;
    int socket;
} Errand;

Bytes field_copy(Context *cx, const void *object, size_t size) {
    return (Bytes){string_copy(cx, object, size), size};
}

static void work_and_send(Context *cx, void *data) {
    const Errand *errand = data;
    Fields results = {0};
    errand->work(cx, errand->data, &results);
    VECTOR_PUSH(cx, &results, field_of_string(""));
    message_send(errand->socket, &(Message){results.items, results.count});
}

static _Noreturn void be_child(Errand errand) {
    // A driver that it opens must not write among the program's output.
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    signal(SIGALRM, SIG_DFL);
    alarm(MOST_SECONDS);
    Context *cx = context_create();
    if (cx && !context_try(cx, work_and_send, &errand))
        message_send(errand.socket, MESSAGE_OF(field_of_string(failure_message(cx))));
    _Exit(EXIT_SUCCESS);
}

const char *isolate(Context *cx, IsolatedWork *work, const void *data, Message *results) {
    *results = (Message){0};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return string_format(cx, "cannot make a socket: %s", strerror(errno));
    const pid_t child = fork();
    if (child == 0)
        be_child((Errand){work, data, ends[1]});
    const int error = errno;
    close(ends[1]);
    const bool has_answered = message_receive(ends[0], results);
    close(ends[0]);
    if (child < 0)
        return string_format(cx, "cannot start a process: %s", strerror(error));
    const int status = process_wait(child);
    if (!has_answered)
        return string_format(cx, "the process that worked on it %s", process_fate(cx, status));
    const char *failure = message_string(results, results->count - 1);
    return *failure ? string_duplicate(cx, failure) : NULL;
}
