// Neither declaration can move to its first use, since that block declares the name again.
__kernel void k(__global const int *in, __global int *out)
{
    int i = get_global_id(0);
    int j;
    {
        i += 1;
        j = i + 32;
        out[i] = in[i];
        out[j] = in[j];
        int i = 3, j = 4;
        out[get_global_id(0) + 65] = i + j;
    }
}
