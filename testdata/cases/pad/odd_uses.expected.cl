// The part of an index that is not whole rows may wrap on its own. A volatile pointer must stay
// one. A scalar given to vstore4 fills four elements.
__kernel void k(__global const int *in, __global int *out, uint back) {
    __local int cells[1100 + 35], watched[1100], filled[1024];
    size_t lid = get_local_id(0);
    volatile __local int *next = watched + lid + 1;
    for (int i = lid; i < 1100; i += 32)
        cells[i + (i >> 5)] = watched[i] = in[i];
    for (int i = lid; i < 256; i += 32)
        vstore4(i, i, filled);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = cells[lid * 32 - (back & 3) + (lid & 63) + 3 + ((lid * 32 - (back & 3) + (lid & 63) + 3) >> 5)] +
               cells[lid * 33] + watched[lid * 32] +
               *next + filled[lid * 32];
}
