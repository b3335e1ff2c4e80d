// The product would overflow on the trips that skip it.
__kernel void k(__global const int *restrict in, __global int *restrict out)
{
    for (int j = 0; j < 16; j++) {
        int v = in[j];
        out[j] = (uint)v < 1000u ? v * v + 1 : 0;
    }
}
