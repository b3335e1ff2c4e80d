// A reduction whose trips are separated by barriers.
__kernel void k(__global const int *a, __global int *out) {
    __local int part[16];
    int l = get_local_id(0);
    part[l] = a[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 8)
        part[l] += part[l + 8];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 4)
        part[l] += part[l + 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 2)
        part[l] += part[l + 2];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 1)
        part[l] += part[l + 1];
    out[get_global_id(0)] = part[l];
}
