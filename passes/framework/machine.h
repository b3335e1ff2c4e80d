// The resources and rates of a typical device of a target. Times are in nanoseconds.
#ifndef CLOPT_PASSES_FRAMEWORK_MACHINE_H
#define CLOPT_PASSES_FRAMEWORK_MACHINE_H

typedef struct Machine {
    int units;         // multiprocessors, or cores
    int largest_group; // in work-items
} Machine;

#endif
