// Child processes, in which a kernel may crash or hang a driver without taking clopt along.
#ifndef CLOPT_DRIVER_CLI_PROCESS_H
#define CLOPT_DRIVER_CLI_PROCESS_H

#include <sys/types.h>

#include "driver/cli/job.h"

// As fork(), but it fails instead of returning -1, and the child does not outlive its parent. Call
// it only in a process that has not opened a device: drivers do not survive a fork.
pid_t process_fork(Job *job);
// Waits for a child to end, and returns what waitpid() tells.
int process_wait(pid_t child);
// "was killed by signal 11 (Segmentation fault)" or "exited with status 1".
const char *process_fate(Context *cx, int status);

// How many this process may use.
int process_cores(void);

// Goes on in a child. The parent only passes on its exit status, or explains its crash.
void process_isolate(Job *job);
// In that child: how the parent is to end "the process was killed while ...".
void process_note_activity(const char *format, ...) PRINTF_LIKE(1);

#endif
