// The widened kernel writes past n on PoCL 3.1.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int s[256];
    int l = get_local_id(0), g = get_global_id(0);
    if (get_group_id(0) * get_local_size(0) >= n) return;
    s[l] = g < n ? in[g] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int t = 0; for (int j = 0; j < 256; j++) t += s[j] > s[l];
    if (g < n) out[g] = t;
}

// Made by clopt from k (checksum c7742382). Launch k_opt with the global size divided by
// (16, 1, 1) and the local size divided by (16, 1, 1); the old sizes must divide evenly.
__kernel void k_opt(__global const int *in, __global int *out, int n) {
    __local int s[256] __attribute__((aligned(64)));
    int l = get_local_id(0) * 16;
    int g = get_global_id(0) * 16 - get_global_offset(0) * 15;
    if (get_group_id(0) * (get_local_size(0) * 16) >= n) return;
    const bool is_aligned = ((size_t)in | (size_t)out) % 64 == 0 && get_global_offset(0) % 16 == 0;
    *(__local int16 *)&s[l] = all(g +
                                  (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) < n)
                              ? (is_aligned ? *(__global const int16 *)&in[g] : vload16(0, &in[g]))
                              : (int16)(g < n ? in[g] : 0, g + 1 < n ? in[g + 1] : 0,
                                        g + 2 < n ? in[g + 2] : 0, g + 3 < n ? in[g + 3] : 0,
                                        g + 4 < n ? in[g + 4] : 0, g + 5 < n ? in[g + 5] : 0,
                                        g + 6 < n ? in[g + 6] : 0, g + 7 < n ? in[g + 7] : 0,
                                        g + 8 < n ? in[g + 8] : 0, g + 9 < n ? in[g + 9] : 0,
                                        g + 10 < n ? in[g + 10] : 0, g + 11 < n ? in[g + 11] : 0,
                                        g + 12 < n ? in[g + 12] : 0, g + 13 < n ? in[g + 13] : 0,
                                        g + 14 < n ? in[g + 14] : 0, g + 15 < n ? in[g + 15] : 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    int16 t = 0;
    for (int j = 0; j < 256; j++)
        t += -(s[j] > *(__local int16 *)&s[l]);
    if (g + 15 < n)
        if (is_aligned)
            *(__global int16 *)&out[g] = t;
        else
            vstore16(t, 0, &out[g]);
    else {
        int t_lanes[16];
        vstore16(t, 0, t_lanes);
        #pragma unroll
        for (int lane = 0; lane < 16; lane++)
            if (g + lane < n) out[g + lane] = t_lanes[lane];
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
