// What passes know about a kind of device.
#ifndef CLOPT_PASSES_FRAMEWORK_TARGET_H
#define CLOPT_PASSES_FRAMEWORK_TARGET_H

#include <stdbool.h>
#include <stddef.h>

typedef enum TargetKind { TARGET_GPU, TARGET_CPU, TARGET_DSP } TargetKind;

typedef struct Target {
    const char *name;
    const char *summary;
    TargetKind kind;
    int banks;       // of local memory, 4 bytes each; 0 where padding cannot help
    int wave;        // work-items that access memory together
    int local_bytes; // local memory that a group can count on
    int vector_bits; // the widest vector that pays
    // In some builds of a kernel, its driver gives a whole group one copy of a value that each
    // work-item should keep across a barrier.
    bool has_fragile_barriers;
    const struct Machine *machine; // what the planner estimates from; see machine.h
} Target;

// Why steps are declined for such a driver.
#define REMARK_FRAGILE_BARRIERS                                                                    \
    "the new code would run among barriers, which PoCL 5 and 6 miscompile at random"

// Returns NULL past the last. The first is the default.
const Target *target_at(size_t index);
const Target *target_find(const char *name);

#endif
