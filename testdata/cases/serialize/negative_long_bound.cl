// No item passes the test, though the bound's low 32 bits are 2.
__kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k(__global int *out, long bound)
{
    __local int tile[8];
    int lid = get_local_id(0);
    tile[lid] = lid;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < bound)
        tile[lid] += 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[7 - lid];
}
