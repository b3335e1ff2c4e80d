// Unrolled, the product is rounded before the sum, and the comparison flips.
__kernel void k(__global const float *in, __global float *out) {
    int i = get_global_id(0);
    float hits = 0;
    hits += 0.0f;
    {
        float x = 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = 0.2f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = convert_float(3) * 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = 0.4f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = convert_float(5) * 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = convert_float(6) * 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = convert_float(7) * 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    hits += 0.0f;
    {
        float x = convert_float(9) * 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    {
        float x = convert_float(10) * 0.1f - 1.0f;
        hits += x > 0.0f ? 1.0f : 0.0f;
    }
    out[i] = hits;
}
