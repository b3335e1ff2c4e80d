// No lane takes the inner branch, whose first load the outer test vouches for.
__kernel void k(__global const int *in, __global int *out, int far)
{
    const int i = get_global_id(0);
    int v = 0, w = 0;
    if (in[i] > 0) {
        if (in[i] > 1000) {
            v = in[i];
            w = in[far];
        }
    }
    out[i] = v + w;
}
