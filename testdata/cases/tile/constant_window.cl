__kernel void smooth(__global const float *in, __global float *out, __constant int *size)
{
    int x = get_global_id(0);
    if (x >= *size)
        return;
    float sum = 0;
    for (int d = -2; d <= 2; d++)
        sum += in[clamp(x + d, 0, *size - 1)];
    out[x] = sum;
}
