// The OpenCL layer: the part of `capture` and `run` that lives in the user's program.
//
// The program only ever holds its own objects, made from its own source, and every call reaches
// them. The layer keeps notes beside them, and at a launch it may enqueue a variant in the
// original's place. It never prints, exits or parses OpenCL C: the clopt that started the program
// does the thinking, and if anything fails the original runs.
//
// Each hook has the name of the function that it stands in for.
#ifndef CLOPT_DRIVER_LAYER_LAYER_H
#define CLOPT_DRIVER_LAYER_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

#include "driver/layer/protocol/ledger.h"
#include "driver/layer/protocol/request.h"

// The functions below the layer. Its own calls go there too.
const cl_icd_dispatch *next(void);

// NULL if clopt did not start this program, and then the layer only passes calls on.
Ledger *session_ledger(void);
// Waits for the answer, which is empty if clopt has gone.
Message session_ask(const Message *request);
// A steady clock, and a way to charge the time since a reading of it to the layer.
uint64_t session_clock(void);
void session_charge(uint64_t start);

#endif
