// The layer's link to the clopt that started the program. No descriptor stays open, so the program
// may close, fork and execute as it likes.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "driver/layer/layer.h"

static Ledger *ledger;
static struct sockaddr_un address = {.sun_family = AF_UNIX};

static void join(void) {
    const char *folder = getenv(SESSION_VARIABLE);
    if (!folder)
        return;
    char path[sizeof address.sun_path];
    snprintf(path, sizeof path, "%s/" SESSION_LEDGER, folder);
    snprintf(address.sun_path, sizeof address.sun_path, "%s/" SESSION_SOCKET, folder);
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return;
    struct stat status;
    void *memory = fstat(file, &status) == 0 && status.st_size == sizeof *ledger
                       ? mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    close(file);
    if (memory == MAP_FAILED)
        return;
    ledger = memory;
    ledger->processes++;
}

Ledger *session_ledger(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, join);
    return ledger;
}

static bool connect_to_clopt(int link) {
    while (connect(link, (const struct sockaddr *)&address, sizeof address) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

Message session_ask(const Message *request) {
    Message answer = {0};
    int link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link < 0)
        return answer;
    if (connect_to_clopt(link) && message_send(link, request))
        message_receive(link, &answer);
    close(link);
    return answer;
}

uint64_t session_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void session_charge(uint64_t start) {
    ledger->overhead += session_clock() - start;
}
