// restrict lets both stores be staged; a buffer that is also reached directly is not.
__kernel void k(__global int *restrict even, __global int *restrict odd, __global int *restrict low) {
    int i = get_global_id(0);
    even[i] = 2 * i;
    odd[i] = 2 * i + 1;
    if (low[i] > 0)
        low[i] = 0;
}
