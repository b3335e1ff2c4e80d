// The group comes from the attribute; values cross barriers, and guards on local ids end the loops.
__kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void k(__global const int *in, __global int *out, int rows, uint columns)
{
    __local int tile[4][8];
    int lx = get_local_id(0), ly = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    int own = in[at];
    tile[ly][lx] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ly < rows)
        own += tile[3 - ly][7 - lx];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lx < columns)
        own += tile[0][lx];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lx < -rows)
        own = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ly == 0)
        own *= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = own;
}
