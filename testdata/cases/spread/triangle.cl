__kernel void correlate(__global float *out, __global const float *table, int features, int samples)
{
    int f = get_global_id(0);
    int s, g;
    if (f < features - 1) {
        out[f * features + f] = 1.0f;
        for (g = f + 1; g < features; g++) {
            for (s = 0; s < samples; s++)
                out[f * features + g] += table[s * features + f] * table[s * features + g];
            out[g * features + f] = out[f * features + g];
        }
    }
}
