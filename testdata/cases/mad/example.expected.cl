__kernel void k(__global const float4 *x, __global float4 *y, float a, int n) {
    int i = get_global_id(0);
    float4 sum = mad((float4)(a), x[i], y[i]);
    sum = mad(-x[i], (float4)((float)n), sum);
    y[i] = mad(sum, sum, (float4)(-1.0f));
}
