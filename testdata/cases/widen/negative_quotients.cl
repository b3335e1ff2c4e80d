// Lanes that have no common quotient, being below zero. `n` is 7.
__kernel void k(__global int *out, int n)
{
    const int i = get_global_id(0);
    out[i] = (i - 24) / n;
}
