// Each variable is first used where no test decides, and still may have no value. `n` is 0.
__kernel void k(__global const float *in, __global float *out, int n)
{
    const int i = get_global_id(0);
    float v = in[i], own[2], common[2], last;
    own[0] = v;
    common[0] = 1.0f;
    if (n) {
        own[1] = v + 1.0f;
        out[i + 32] = v;
    }
    if (n > 1) {
        common[1] = in[0];
        out[i + 64] = v;
    }
    for (int j = 0; j < n; j++)
        last = in[j];
    out[i] = (v > 9.0f ? fabs(own[1]) : own[0]) + (v > 9.0f ? fmax(v, common[1]) : common[0]) +
             (v > 9.0f ? fmin(v, last) : 0.0f);
}
