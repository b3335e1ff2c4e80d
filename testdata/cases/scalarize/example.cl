__kernel void k(__global const float *in, __global float *out)
{
    int i = get_global_id(0);
    float taps[3] = {0.25f, 0.5f};
    taps[2] = in[i];
    out[i] = taps[0] + taps[1] * taps[2];
}
