// Adds each signed amount to the bucket of its key.
__kernel void bucket_totals(__global const uint *keys, __global const int *amounts,
                            __global int *totals, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    atomic_add(totals + keys[i] % 64, amounts[i]);
}
