// No window slides along this loop, so nothing would limit its trips if its bounds became a test.
__kernel void k(__global const float *in, __global float *out, int n, int r)
{
    int x = get_global_id(0);
    float sum = 0;
    for (int i = max(x - r, 0); i <= min(x + r, n - 1); i++)
        sum += in[x * n + i];
    out[x] = sum;
}
