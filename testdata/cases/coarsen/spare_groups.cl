// On a CPU whole groups are spare. Neither size is a multiple of what a working group covers.
__kernel void k(__global const int *a, __global int *out, int pitch) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * pitch + x] += a[y * pitch + x] * y + x;
}
