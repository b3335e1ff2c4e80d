// A window ends at a store, and where its index changes.
__kernel void k(__global int *a, __global const int *b, __global int *out)
{
    int i = get_global_id(0), at = i;
    int before = a[i];
    a[i] = before + 1;
    int sum = a[i] + b[at];
    at += 64;
    sum += b[at + 1];
    out[i] = sum * before;
}
