// The loop gets no hint: unrolled, its product would be a constant, and no longer fuse.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (8, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out) {
    const int stride_x = get_global_size(0);
    const int i = get_global_id(0);
    float time = 0.7f;
    for (int j = 0; j < 3; j++) {
        float out_value[8];
        #pragma unroll
        for (int item_x = 0; item_x < 8; item_x++)
            out_value[item_x] = in[i + item_x * stride_x] + time * 0.37f;
        #pragma unroll
        for (int item_x = 0; item_x < 8; item_x++)
            out[(i + item_x * stride_x) * 3 + j] = out_value[item_x];
        time += 0.6f;
    }
}
