// Forks and waits.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity()
#include "driver/cli/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

void process_isolate(Job *job) {
    pid_t child = process_fork(job);
    if (child == 0)
        return;
    int status = process_wait(child);
    if (WIFEXITED(status))
        _Exit(WEXITSTATUS(status));
    job_fail(
        job, STATUS_DEVICE,
        "the process that ran the kernels %s; a kernel may reach outside its buffers, so check "
        "the launch file's counts and sizes",
        process_fate(job->cx, status));
}
