// The new test would need a barrier after it, which groups with `n <= 5` would skip.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    out[256 + g] += 1;
    if (n > 5)
        for (int i = 0; i < 40; i++)
            for (int j = l; j < n; j += get_local_size(0))
                out[g] = in[g + j];
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[128 + g] = t[7 - l];
}
