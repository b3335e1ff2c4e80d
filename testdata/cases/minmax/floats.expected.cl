// Without options, a built-in is used only where NaN and the sign of zero cannot show.
__kernel void k(__global const float *a, __global const float *b, __global const int *n, __global float *out) {
    int i = get_global_id(0);
    float x = a[i], y = b[i], whole = n[i];
    out += 9 * i;
    out[0] = min(whole, 2.5f);
    out[1] = fmax(x, 1.0f);
    out[2] = x < 1.0f ? 1.0f : x;
    out[3] = x > 0.0f ? x : 0.0f;
    out[8] = -whole > 0.0f ? -whole : 0.0f;
    out[4] = fmax(fabs(x), 0.0f);
    out[5] = clamp(whole, 0.5f, 9.5f);
    y = y < 0.0f ? 0.0f : y > 1.0f ? 1.0f : y;
    out[6] = y;
    y = b[i];
    {
        float t = x;
        x = y < t ? y : t;
        y = y < t ? t : y;
    }
    out[7] = x;
    out[7] -= y;
}
