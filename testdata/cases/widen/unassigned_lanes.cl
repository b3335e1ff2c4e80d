// The variables have no value yet where the merged code first reads them whole. `n` is 0.
__kernel void k(__global const float *in, __global float *out, int n)
{
    const int i = get_global_id(0);
    float picked, saved[2];
    int limit;
    switch (n) {
    case 0:
        picked = in[i];
    }
    if (n) {
        saved[0] = in[i];
        limit = n;
    }
    if (n && picked > 0.0f)
        picked = fabs(saved[0]);
    if (n && i < limit - 1)
        picked = 1.0f;
    out[i] = picked;
}
