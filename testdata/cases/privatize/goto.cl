// The jump lets the second row of the group pass the store by.
__kernel void k(__global const int *in, __global int *out) {
    __local int cell[8];
    int x = get_local_id(0), y = get_local_id(1);
    if (y > 0)
        goto meet;
    cell[x] = in[x];
meet:
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * 8 + x] = cell[x];
}
