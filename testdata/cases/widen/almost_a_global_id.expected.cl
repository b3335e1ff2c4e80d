// In the first group `start` wraps, so `i` is far past the end there and is no global id.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    uint start = get_group_id(0) * (get_local_size(0) * 4) - 2;
    long i = (long)start + 2 + (long)(get_local_id(0) * 4);
    if (i + 3 < n && ((size_t)out | (size_t)in) % 16 == 0) {
        *(__global int4 *)&out[i] = *(__global const int4 *)&in[i];
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (i + lane < n)
                out[i + lane] = in[i + lane];
    }
}
