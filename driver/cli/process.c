// Forks and waits.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity()
#include "driver/cli/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

pid_t process_fork(Job *job) {
    job_print_diagnostics(job, job->cx);
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); // if it was inherited as ignored, the child's fate would be lost
    pid_t child = fork();
    if (child < 0)
        job_fail(job, STATUS_DEVICE, "cannot start a process: %s", strerror(errno));
#ifdef __linux__
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    return child;
}

int process_wait(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

const char *process_fate(Context *cx, int status) {
    if (WIFSIGNALED(status))
        return string_format(cx, "was killed by signal %d (%s)", WTERMSIG(status),
                             strsignal(WTERMSIG(status)));
    return string_format(cx, "exited with status %d", WEXITSTATUS(status));
}

int process_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

// Shared between an isolated process and its parent.
enum { ACTIVITY_SIZE = 1024 };
static char *activity;

void process_note_activity(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(activity, ACTIVITY_SIZE, format, arguments);
    va_end(arguments);
}

void process_isolate(Job *job) {
    activity = mmap(NULL, ACTIVITY_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (activity == MAP_FAILED)
        job_fail(job, STATUS_DEVICE, "cannot start a process: %s", strerror(errno));
    pid_t child = process_fork(job);
    if (child == 0)
        return;
    int status = process_wait(child);
    if (WIFEXITED(status))
        _Exit(WEXITSTATUS(status));
    job_fail(job, STATUS_DEVICE, "the process %s while %.*s", process_fate(job->cx, status),
             ACTIVITY_SIZE, activity);
}
