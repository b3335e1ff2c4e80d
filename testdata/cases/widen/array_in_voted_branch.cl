// The lanes vote on the test of `level`, and then take turns at a statement that uses the array.
__kernel void k(__global const float *in, __global float *out, float level) {
    const int i = get_global_id(0);
    float parts[3];
    for (int j = 0; j < 3; j++)
        parts[j] = j;
    parts[2] *= level;
    const float last = parts[2];
    if ((level += 1.5f) > 1)
        out[2 * i + 32] -= 1;
    out[2 * i + 33] *= fmin(parts[1], 100.0f);
    out[i] = last + in[i];
}
