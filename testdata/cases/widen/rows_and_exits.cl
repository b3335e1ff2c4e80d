// No vector spans two rows of an array, and no load goes ahead of a return. `n` is 0.
__kernel void k(__global const int *in, __global int *out, int n)
{
    __local int rows[8][1];
    const int i = get_global_id(0), lid = get_local_id(0);
    rows[2 * lid][0] = in[i] + 1;
    rows[2 * lid + 1][0] = in[i] + 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = rows[2 * lid][0] - rows[2 * lid + 1][0];
    const int first = in[2 * i];
    ({ if (n == 0) return; });
    out[i + 32] = first + in[2 * i + 1];
}
