// Written out, the nest would take more than a hundred statements.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    int cells[9];
    cells[0] = in[9 * i];
    cells[1] = in[9 * i + 1];
    cells[2] = in[9 * i + 2];
    cells[3] = in[9 * i + 3];
    cells[4] = in[9 * i + 4];
    cells[5] = in[9 * i + 5];
    cells[6] = in[9 * i + 6];
    cells[7] = in[9 * i + 7];
    cells[8] = in[9 * i + 8];
    #pragma unroll
    for (int a = 0; a < 9; a++)
        #pragma unroll
        for (int b = a + 1; b < 9; b++) {
            int low = min(cells[a], cells[b]);
            cells[b] = max(cells[a], cells[b]);
            cells[a] = low;
        }
    out[i] = cells[4];
}
