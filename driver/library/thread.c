// The passes recurse as deep as the front end lets a tree grow, which takes megabytes of stack,
// while a host's thread may have a few hundred kilobytes.
#include "driver/library/thread.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>

// Twice what the program has. Pages that are never touched cost nothing.
enum { STACK_BYTES = 16 << 20 };

typedef struct Errand {
    void (*body)(void *data);
    void *data;
    locale_t locale;
} Errand;

// The host's decimal comma, rounding mode or flushing of denormals must not reach the constants
// that are read, folded and printed.
static void *run_errand(void *data) {
    const Errand *errand = data;
    uselocale(errand->locale);
    fesetenv(FE_DFL_ENV);
    errand->body(errand->data);
    uselocale(LC_GLOBAL_LOCALE);
    return NULL;
}

// The new thread inherits a mask that leaves the host's signals to the host's threads.
static bool start(pthread_t *thread, Errand *errand) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    sigset_t all, host_mask;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &all, &host_mask);
    const bool has_started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                             pthread_create(thread, &attributes, run_errand, errand) == 0;
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

bool thread_run(void (*body)(void *data), void *data) {
    Errand errand = {body, data, newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (!errand.locale)
        return false;
    // The errand lies on this stack, so this thread must not be cancelled while it waits.
    int host_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &host_state);
    pthread_t thread;
    const bool has_run = start(&thread, &errand) && pthread_join(thread, NULL) == 0;
    pthread_setcancelstate(host_state, NULL);
    freelocale(errand.locale);
    return has_run;
}
