// An unsigned value that is loaded through a pointer is no address, and may wrap. `low[0]` is 6.
__kernel void k(__global const uint *low, __global int *out)
{
    const uint u = get_global_id(0);
    if (u - low[0] < 10)
        out[u] = 1;
    if ((int)(u - low[0] + 0x80000000u) < 0)
        out[u + 32] = 2;
    if ((size_t)(out + u) - (size_t)(out + 6) < 40)
        out[u + 64] = 3;
    if (10 > u - 6)
        out[u + 96] = 4;
    barrier(CLK_GLOBAL_MEM_FENCE); // no fast path joins the tests before it
}
