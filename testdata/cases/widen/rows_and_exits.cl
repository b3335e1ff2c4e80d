// No vector spans two rows of an array, and no load goes ahead of a return or of a store within its
// statement. `n` is 0.
__kernel void k(__global const int *in, __global int *out, int n)
{
    __local int rows[8][1];
    const int i = get_global_id(0), lid = get_local_id(0);
    const int v = in[i];
    rows[2 * lid][0] = v + 1;
    rows[2 * lid + 1][0] = v + 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = rows[2 * lid][0] - rows[2 * lid + 1][0];
    const int first = in[2 * i];
    ({ if (n == 0) return; });
    out[i + 32] = first + in[2 * i + 1];
    const int stored = (out[1] = 5, (vload2(0, &out[0]) + vload2(0, &out[1])).x);
    out[i] = stored;
}
