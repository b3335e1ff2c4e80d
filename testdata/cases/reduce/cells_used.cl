// Each buffer has its own reason to keep its atomics. Every cell belongs to one work-item.
__kernel void k(__global int *restrict read, __global int *restrict mixed, __global int *restrict own,
                __global int *bins, __global const int *table, __global int *restrict out) {
    int i = get_global_id(0);
    atomic_add(&read[i & 31], 5);
    atomic_add(&mixed[i & 31], 5);
    atomic_xor(&mixed[i & 31], 3);
    atomic_inc(&own[i]);
    atomic_inc(&bins[i & 31]);
    out[i] = read[i & 31] + table[abs(table[i]) % get_global_size(0)];
}
