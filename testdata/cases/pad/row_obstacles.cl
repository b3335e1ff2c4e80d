// Each tile has conflicts, and one use that counts on rows that touch.
int at(__local const int *cells, int i) {
    return cells[i];
}
__kernel void k(__global const int *in, __global int *out) {
    __local int overrun[8][32], walked[8][32], passed[8][32], loaded[8][32], cut[8][32];
    int lid = get_local_id(0), y = lid & 7;
    for (int r = 0; r < 8; r++)
        overrun[r][lid] = walked[r][lid] = passed[r][lid] = loaded[r][lid] = cut[r][lid] = in[r + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = overrun[y][0] + walked[y][0] + passed[y][0] + loaded[y][0] + cut[y][0];
    sum += overrun[0][y++ + 32];
    sum += *(walked[0] + (in[lid] & 255));
    sum += at(passed[0], 40);
    sum += vload4(in[lid] & 31, &loaded[0][0]).x;
    out[lid] = sum + vload4(0, &cut[0][30]).w;
}
