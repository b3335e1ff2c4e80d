// An item that has left loads nothing, though it stays for the barrier.
// Launch k with the global size divided by (2, 1, 1) and the local size divided by (2, 1, 1); the
// old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int size)
{
    __local int line[8];
    const int i = get_global_id(0) * 2 - get_global_offset(0);
    const int lid = get_local_id(0) * 2;
    bool is_needed = 0;
    for (int item_x = 0; item_x < 2; item_x++) {
        const bool has_left = i + item_x >= size;
        if (!has_left)
            is_needed = 1;
    }
    if (!is_needed)
        return;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        const bool has_left = i + item_x >= size;
        int own = 0;
        if (!has_left)
            own = in[i + item_x];
        if (!has_left)
            line[lid + item_x] = own;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        const bool has_left = i + item_x >= size;
        if (!has_left)
            out[i + item_x] = line[7 - (lid + item_x)];
    }
}
