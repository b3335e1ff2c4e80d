// All lanes jump alike, but to a statement that each runs for itself.
__kernel void k(__global int *out, int n)
{
    if (n)
        goto last;
    out[get_global_id(0)] = 1;
last:
    out[get_global_id(0) + 32] = 2;
}
