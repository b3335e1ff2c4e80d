// A second step leaves alone what the first has unrolled by a hint's factor.
__kernel void k(__global int *out) {
#pragma unroll 2
    for (int j = 0; j < 8; j++)
        out[j] += j;
}
