__kernel void k(__global const float *in, __global float *out)
{
    int i = get_global_id(0);
    float taps2 = 0;
    taps2 = in[i];
    out[i] = 0.25f + 0.5f * taps2;
}
