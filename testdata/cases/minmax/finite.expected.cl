// Finite math does not waive the sign of zero, not even for a call that is already there.
__kernel void k(__global const float *a, __global float2 *out) {
    int i = get_global_id(0);
    float x = a[i], y;
    y = max(x, 0.0f);
    y = min(y, 1.0f);
    out[i] = (float2)(y, x < 1.0f ? 1.0f : min(x, -1.0f));
}
