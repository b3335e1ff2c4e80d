// In each kernel, something must not be done once for every block.
__kernel void few(__global const int *in, __global int *out, __global int *first, int n) {
    out[get_global_id(0)] = in[get_global_id(0)];
    for (int t = 0; t < n; t++)
        if (get_local_id(0) < 4)
            first[get_global_id(0)] += t;
}
__kernel void counts(__global const int *in, __global int *count) {
    atomic_add(count, in[get_global_id(0)]);
}
__kernel void k(__global const int *in, __global int *out, __global int *groups) {
    out[get_global_id(0)] = in[get_global_id(0)];
    groups[get_group_id(0)] = 1;
}
