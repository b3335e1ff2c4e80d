// A second step leaves alone what the first has unrolled by a hint's factor.
// Rewritten by clopt: unroll.
__kernel void k(__global int *out) {
    #pragma unroll 1
    for (int j = 0; j < 8; j += 2) {
        out[j] += j;
        out[j + 1] += j + 1;
    }
}
