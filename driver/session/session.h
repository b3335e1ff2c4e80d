// The side of `capture` and `run` that stays in clopt. It starts the program with the layer,
// answers the layer's requests, and keeps what it learns of the program's sources and kernels.
#ifndef CLOPT_DRIVER_SESSION_SESSION_H
#define CLOPT_DRIVER_SESSION_SESSION_H

#include "driver/cli/job.h"
#include "driver/layer/protocol/ledger.h"
#include "driver/layer/protocol/request.h"

typedef struct Capture Capture;
typedef struct Inspection Inspection;
typedef struct Plan Plan;
typedef struct SeenKernel SeenKernel;

// A text as it was built: with one string of options, for one kind of device.
typedef struct SeenSource {
    DeviceDescription device;
    const char *options;  // as the program gave them
    const char *text;     // with its headers in it
    const char *obstacle; // why clopt cannot work on it, or NULL
    VECTOR(SeenKernel *) kernels;
    const char *file; // in the capture, once it is there
} SeenSource;

typedef struct SavedLaunch {
    const char *file;
    json_t *contents; // but for what is known only at the end
    uint32_t stratum;
    bool has_data;
} SavedLaunch;

struct SeenKernel {
    SeenSource *source;
    const char *name;
    uint32_t number;
    Tally *tally;
    const Inspection *inspection; // NULL until it is needed
    VECTOR(SavedLaunch) launches;
    const char *passes;    // that made its variant, or NULL
    const char *refusal;   // why it has none, or NULL
    const char *cache_key; // of its rewrite, or NULL
};

typedef struct Session {
    Job *job;
    const char *folder; // private, and gone at the end
    int listener, ledger_file;
    Ledger *ledger;
    Capture *capture; // NULL for `run`
    const Plan *plan; // or NULL
    VECTOR(SeenSource *) sources;
    VECTOR(SeenKernel *) kernels; // by their numbers
    double start, end;            // of the program; the end is 0 while it runs
} Session;

// Makes the folder, the socket and the ledger. The session must be closed even if this fails.
void session_open(Session *session);
void session_close(Session *session);

// False if the disk has no room for that tally.
bool session_reserve_tally(const Session *session, uint32_t number);

// Runs the job's operands as a command, and serves it until it ends. Returns what waitpid() tells.
int session_run(Session *session);

// Answers the request that is waiting at the listener.
void session_serve(Session *session);

#endif
