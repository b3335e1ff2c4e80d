__kernel void scale(__global const float *in, __global float *out, float gain, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float v = in[i] * gain;
    if (v < 0.0f)
        v = 0.0f; // cut off below
    out[i] = v;
}
