// A driver fuses a product with a sum through a cast to its own type, a comma and a constant ?:,
// and not through any other ?:.
__kernel void k(__global const float *in, __global float *out, float a, float b, int n)
{
    int i = get_global_id(0);
    out[i] = (float)(a * b) + in[i];
    out[i + 256] = (n, in[i] * b) + a;
    out[i + 512] = (1 ? a * b : 0.0f) + in[i];
    out[i + 768] = -(a * b) + in[i];
    out[i + 1024] = in[i] + (i < n - 1 ? b * in[i + 1] : 0.0f);
    out[i + 1280] = ((float3)(in[i] * b + a) + (float3)(a)).y + (in[i] * b + (size_t)n);
}
