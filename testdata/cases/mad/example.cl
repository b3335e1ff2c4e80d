__kernel void k(__global const float4 *x, __global float4 *y, float a, int n) {
    int i = get_global_id(0);
    float4 sum = a * x[i] + y[i];
    sum -= x[i] * n;
    y[i] = sum * sum - 1.0f;
}
