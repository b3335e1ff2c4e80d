// A store that follows the load in its trip is not overtaken; one that precedes it is.
// Rewritten by clopt: preload.
__kernel void update(__global uint *cells, __global uint *out, int n) {
    const int row = get_global_id(0) * n;
    uint total = 0;
    int k = 0;
    for (; k < (n & -4); k += 4) {
        uint cells_ahead[4];
        #pragma unroll
        for (int trip = 0; trip < 4; trip++)
            cells_ahead[trip] = cells[row + (k + trip)];
        #pragma unroll
        for (int trip = 0; trip < 4; trip++) {
            cells[row + (k + trip)] = cells_ahead[trip] * 3;
            total += cells[row + (k + trip)];
        }
    }
    for (; k < n; k++) {
        cells[row + k] = cells[row + k] * 3;
        total += cells[row + k];
    }
    out[get_global_id(0)] = total;
}
