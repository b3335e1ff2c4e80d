// Gaps are whole vectors, and lie between them.
__kernel void k(__global const float *in, __global float *out) {
    __local float flat[32 * 32 + 128], square[32][32 + 4];
    int lid = get_local_id(0);
    for (int c = 0; c < 8; c++) {
        vstore4(vload4(lid * 8 + c, in), 0,
                flat + ((lid * 8 + c) * 4 + 4 * (((lid * 8 + c) * 4) >> 5)));
        vstore4(vload4(lid * 8 + c, in), c, square[lid]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sum = vload4(0, flat + ((31 - lid) * 36 + 4)) + vload4(0, &square[31 - lid][8]);
    vstore4(sum + flat[lid + 4 * (lid >> 5)] + square[3 + (lid >> 5)][lid & 31], lid, out);
}
