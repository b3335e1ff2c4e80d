// The bins follow the data in one buffer, so the test fails and the original runs.
__kernel void k(__global const uint *data, __global uint *bins, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[n + data[i] % 8]);
}
