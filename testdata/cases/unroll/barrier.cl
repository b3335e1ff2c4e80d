// A reduction whose trips are separated by barriers.
__kernel void k(__global const int *a, __global int *out) {
    __local int part[16];
    int l = get_local_id(0);
    part[l] = a[get_global_id(0)];
    for (int s = 8; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < s)
            part[l] += part[l + s];
    }
    out[get_global_id(0)] = part[l];
}
