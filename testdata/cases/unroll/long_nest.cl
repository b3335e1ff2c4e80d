// Written out, the nest would take more than a hundred statements.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    int cells[9];
    for (int j = 0; j < 9; j++)
        cells[j] = in[9 * i + j];
    for (int a = 0; a < 9; a++)
        for (int b = a + 1; b < 9; b++) {
            int low = min(cells[a], cells[b]);
            cells[b] = max(cells[a], cells[b]);
            cells[a] = low;
        }
    out[i] = cells[4];
}
