// A preset leaves the inner test alone among the barriers, and takes it up once they have gone.
__kernel void k(__global const int *in, __global int *out) {
    __local int best[64];
    const int id = get_local_id(0);
    best[id] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (id < step) {
            if (best[id + step] > best[id])
                best[id] = best[id + step];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0)
        out[get_group_id(0)] = best[0];
}
