// Every way of reaching a cell of a flat array is remapped alike.
__kernel void k(__global const int *in, __global int *out, int shift) {
    __local int cells[2048 + 64];
    __local int *upper = cells + 1056;
    uint u = get_local_id(0), one = shift;
    int lid = u;
    for (size_t i = u; i < 2048; i += 32)
        cells[i + (i >> 5)] = in[i] & 1023;
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = cells[lid * 33] + cells[33 * lid + 41] +
              *(cells + (lid * 32 + shift + ((lid * 32 + shift) >> 5))) + *cells;
    sum += cells[mad24(lid, 32, shift) + (mad24(lid, 32, shift) >> 5)] +
           cells[(u << 5) + one + (((u << 5) + one) >> 5)] +
           cells[cells[lid * 33 + 1] + (cells[lid * 33 + 1] >> 5)];
    sum += cells[u * 32 + 32 - one + ((u * 32 + 32 - one) >> 5)] +
           cells[(lid + 1) * 32 - shift + (((lid + 1) * 32 - shift) >> 5)] + cells[1056 - lid * 33];
    sum += cells[get_local_id(0) * 32 + 32 - one + ((get_local_id(0) * 32 + 32 - one) >> 5)] +
           upper[lid * 33 + 3] + upper[-1 - lid + ((-1 - lid) >> 5)];
    sum += cells[lid * 32 + shift + ((lid * 32 + shift) >> 5)] + (int)sizeof cells[0] +
           upper[-1 - get_local_id(0) + ((int)(-1 - get_local_id(0)) >> 5)];
    sum += *(upper + ((int)u + -100 * shift + (((int)u + -100 * shift) >> 5)));
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&cells[lid * 32 + shift + ((lid * 32 + shift) >> 5)], 5);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = sum + cells[lid * 33 + 1];
}
