// An index that is declared again must still mean the variables that it was declared with.
__constant int scale = 3;

__kernel void k(__global const int *in, __global int *out, int w)
{
    int x = get_global_id(0), y = get_global_id(1);
    int at = y * w + x, scaled = y * w * scale;
    int v = in[at];
    for (int w = 0; w < 2; w++) {
        v += in[at + w];
        int scale = 5;
        out[at] += v * scale + scaled;
        int v = in[at] + sizeof(v);
        out[at] += v;
    }
}
