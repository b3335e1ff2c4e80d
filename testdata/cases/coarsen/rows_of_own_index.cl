// Rows are not shared where their index is in an array that has no element for the extra row.
__kernel void k(__global const int *in, __global int *out, int w)
{
    int y = get_global_id(1), row = y * w;
    int kept[2] = {y, sizeof kept};
    for (int w = 0; w < 2; w++)
        out[8 + y] += w;
    out[y] = in[row] + in[row + w] + kept[1];
}
