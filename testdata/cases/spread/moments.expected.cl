__kernel void moments(__global const float *table, __global float *out, int samples, int features)
{
    int f = get_global_id(0);
    if (f >= features)
        return;
    float weight = table[f];
    for (int g = 0; g <= f; g++) {
        if (g == 5)
            continue;
        float sum = 0.0f;
        for (int s = 0; s < samples; s++)
            sum += table[s * features + f] * table[s * features + g];
        out[f * features + g] = sum * weight;
    }
}
