// A store that follows the load in its trip is not overtaken; one that precedes it is.
__kernel void update(__global uint *cells, __global uint *out, int n) {
    const int row = get_global_id(0) * n;
    uint total = 0;
    for (int k = 0; k < n; k++) {
        cells[row + k] = cells[row + k] * 3;
        total += cells[row + k];
    }
    out[get_global_id(0)] = total;
}
