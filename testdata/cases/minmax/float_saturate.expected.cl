// Saturating a float with branches keeps NaN and the sign of zero.
__kernel void k(__global const float *a, __global float2 *out) {
    int i = get_global_id(0);
    float x = a[i];
    float relu = x < 0.0f ? 0.0f : x;
    x = x < 0.0f ? 0.0f : x > 1.0f ? 1.0f : x;
    out[i] = (float2)(relu, x);
}
