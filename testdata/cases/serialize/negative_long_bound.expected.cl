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

// Made by clopt from k (checksum cc06196a). Launch k_opt with the global size divided by (8, 1, 1)
// and a local size of (1, 1, 1) in place of (8, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k_opt(__global int *out, long bound)
{
    const size_t first_x = get_global_id(0) * 8 - get_global_offset(0) * 7;
    __local int tile[8];
    for (int item_x = 0; item_x < 8; item_x++)
        tile[item_x] = item_x;
    for (int item_x = 0; item_x < 8; item_x++)
        if (item_x < bound)
            tile[item_x] += 2;
    for (int item_x = 0; item_x < 8; item_x++)
        out[first_x + item_x] = tile[7 - item_x];
}
