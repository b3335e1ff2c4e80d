#include "passes/framework/machine.h"

const Machine machine_gpu = {
    .units = 132,
    .largest_group = 1024,
    .resident_groups = 32,
    .resident_items = 2048,
    .registers = 64 << 10,
    .local_bytes = 228 << 10,
    .item_registers = 255,
    .launch_time = 4000,
    .group_time = 0.6,
    .instruction_time = 0.1,
    .transaction_time = 0.57,
    .byte_time = 0.00033,
    .partial_time = 0.031,
    .latency = 430,
    .barrier_time = 52,
    .atomic_time = 0.26,
    .least_gain = 0.03,
};

const Machine machine_cpu = {
    .units = 2,
    .largest_group = 4096,
    .launch_time = 5000,
    .group_time = 10,
    .instruction_time = 0.25,
    .transaction_time = 1.5,
    .byte_time = 0.02,
    .barrier_time = 0.8,
    .atomic_time = 6,
    .image_instructions = 100,
    .least_gain = 0.25,
};
