// The lanes may have one quotient, and their copies further along x another.
__kernel void k(__global int *out, int length)
{
    const int x = get_global_id(0), y = get_global_id(1);
    out[y * 32 + x] = (x + 7 * y) / length;
}
