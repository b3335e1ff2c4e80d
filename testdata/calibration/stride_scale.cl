// A grid-stride loop over 16-bit samples.
__kernel void stride_scale(__global const short *in, __global short *out, int gain, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = in[i] * gain >> 4;
}
