// Every way of reaching a cell of a flat array is remapped alike.
__kernel void k(__global const int *in, __global int *out, int shift) {
    __local int cells[2048];
    __local int *upper = cells + 1024;
    uint u = get_local_id(0), one = shift;
    int lid = u;
    for (size_t i = u; i < 2048; i += 32)
        cells[i] = in[i] & 1023;
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = cells[lid * 32] + cells[32 * lid + 40] + *(cells + lid * 32 + shift) + *cells;
    sum += cells[mad24(lid, 32, shift)] + cells[(u << 5) + one] + cells[cells[lid * 32 + 1]];
    sum += cells[u * 32 + 32 - one] + cells[(lid + 1) * 32 - shift] + cells[1024 - lid * 32];
    sum += cells[get_local_id(0) * 32 + 32 - one] + upper[lid * 32 + 3] + upper[-1 - lid];
    sum += (&cells[lid * 32])[shift] + (int)sizeof cells[0] + upper[-1 - get_local_id(0)];
    sum += *(upper + u + -100 * shift);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&cells[lid * 32 + shift], 5);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = sum + cells[lid * 32 + 1];
}
