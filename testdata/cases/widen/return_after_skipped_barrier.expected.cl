// The new tests at the end need a barrier after them, which the items that return must reach.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int s[64];
    int l = get_local_id(0), g = get_global_id(0);
    if (get_group_id(0) * get_local_size(0) >= n) return;
    s[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 4; j++) {
        if (s[63 - l] > j) return;
        out[g] += j;
    }
}

// Made by clopt from k (checksum 3d270bfd). Launch k_opt with the global size divided by (4, 1, 1)
// and the local size divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k_opt(__global const int *in, __global int *out, int n) {
    __local int s[64] __attribute__((aligned(16)));
    int l = get_local_id(0) * 4;
    int g = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (get_group_id(0) * (get_local_size(0) * 4) >= n) return;
    const bool is_aligned = (size_t)in % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned)
        *(__local int4 *)&s[l] = *(__global const int4 *)&in[g];
    else
        *(__local int4 *)&s[l] = vload4(0, &in[g]);
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        for (int j = 0; j < 4; j++) {
            if (s[63 - (l + lane)] > j) goto next_item;
            out[g + lane] += j;
        }
        next_item:;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
