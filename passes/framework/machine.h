// The resources and rates of a typical device of a target. Times are in nanoseconds.
#ifndef CLOPT_PASSES_FRAMEWORK_MACHINE_H
#define CLOPT_PASSES_FRAMEWORK_MACHINE_H

typedef struct Machine {
    int units;         // multiprocessors, or cores
    int largest_group; // in work-items
    // What one unit holds at once. A CPU runs one group at a time, and leaves these 0.
    int resident_groups, resident_items, registers, local_bytes;
    int item_registers; // that one work-item can have

    double launch_time;        // of any launch
    double group_time;         // to start one more group, over the whole device
    double instruction_time;   // in one unit, for a wave or a vector
    double transaction_time;   // in one unit, for a line of its cache or a turn of its banks
    double byte_time;          // of global memory
    double partial_time;       // of a store that fills only part of a sector
    double latency;            // of global memory
    double barrier_time;       // for which a group waits; on a CPU, for each work-item
    double atomic_time;        // of a global atomic among many on few cells
    double image_instructions; // for an access, where the driver has no hardware for it

    double least_gain; // the share that an estimate must promise to be believed
} Machine;

// Fitted to an NVIDIA H100, and to PoCL on cores with AVX-512: see docs/performance.md.
extern const Machine machine_gpu, machine_cpu;

#endif
