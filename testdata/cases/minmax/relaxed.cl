// Relaxed math waives NaN and the sign of zero. A double literal does not make the call a double's.
__kernel void k(__global const float4 *a, __global float4 *out, __global float *restrict lowest) {
    int i = get_global_id(0);
    float4 v = a[i];
    if (v.x < -0.5)
        v.x = -0.5;
    else if (v.x > 0.5f)
        v.x = 0.5f;
    out[i] = v > 0.25f ? 0.25f : v;
    int whole = v.y * 3;
    if (lowest[i] > whole)
        lowest[i] = whole;
}
