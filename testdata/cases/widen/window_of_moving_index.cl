// The affine analysis knows each `k`, but a window cannot load ahead of the change, nor repeat it.
__kernel void k(__global const int *in, __global int *out)
{
    int i = get_global_id(0), k = 0;
    int4 a = vload4(0, &in[k++]);
    int4 b = vload4(0, &in[k++]);
    out[i] = a.x + 3 * b.w + k;
    int4 c = (k += 4, vload4(0, &in[k]));
    int4 d = vload4(0, &in[k + 1]);
    out[i + 32] = c.x + 3 * d.w;
}
