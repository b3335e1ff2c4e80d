// The sizes are loaded, and each new load stays under the guards of the old one.
__kernel void product(__global const float *a, __global const float *b, __global float *c,
                      __constant int *sizes)
{
    int col = get_global_id(0), row = get_global_id(1);
    if (row >= sizes[0] || col >= sizes[1])
        return;
    float sum = 0;
    for (int k = 0; k < sizes[2]; k++)
        sum += a[row * sizes[2] + k] * b[k * sizes[1] + col];
    c[row * sizes[1] + col] = sum;
}
