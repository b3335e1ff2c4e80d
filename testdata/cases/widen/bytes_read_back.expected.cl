// Each statement loads the byte that the one before has stored. As vectors, NVIDIA got this wrong.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global uchar *restrict out) {
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        out[(i + lane) * 13 + 7] = out[(i + lane) * 13 + 6] * 100;
        out[(i + lane) * 13 + 8] = out[(i + lane) * 13 + 7] * 100;
        out[(i + lane) * 13 + 9] = out[(i + lane) * 13 + 8] * 100;
        out[(i + lane) * 13 + 10] = out[(i + lane) * 13 + 9] * 100;
    }
}
