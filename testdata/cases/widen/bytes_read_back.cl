// Each statement loads the byte that the one before has stored. As vectors, NVIDIA got this wrong.
__kernel void k(__global uchar *restrict out) {
    const int i = get_global_id(0);
    out[i * 13 + 7] = out[i * 13 + 6] * 100;
    out[i * 13 + 8] = out[i * 13 + 7] * 100;
    out[i * 13 + 9] = out[i * 13 + 8] * 100;
    out[i * 13 + 10] = out[i * 13 + 9] * 100;
}
