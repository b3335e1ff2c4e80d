// `extra` is read only where the flags say so, and is shorter than they are.
__kernel void gather(__global const float4 *a, __global const int *flags, __global const float *extra,
                     __global float4 *out, int n)
{
    int i = get_global_id(0);
    float4 sum = (float4)(0.0f);
    for (int k = 0; k < n; k++) {
        sum += a[i * n + k];
        if (k < 3 && flags[k] > 0)
            sum.x += extra[k];
    }
    out[i] = sum;
}
