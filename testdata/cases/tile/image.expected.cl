// Each pixel compares its 8x8 window with the aligned block that it lies in.
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
// Rewritten by clopt: tile, replay.
kernel void image_windows(read_only image2d_t frame, write_only image2d_t cost)
{
    __local uint4 frame_tile[30][46];

    // Under the host's launch, its groups play groups of 1: spare ones do nothing, and too few
    // take turns.
    const size_t groups_x = (get_global_size(0) + 31) / 32;
    const size_t groups_y = (get_global_size(1) + 15) / 16;
    const ulong groups = (ulong)groups_x * groups_y * get_global_size(2);
    const ulong host_group = ((ulong)get_group_id(2) * get_num_groups(1) + get_group_id(1)) *
                                 get_num_groups(0) +
                             get_group_id(0);
    const ulong spacing =
            max((ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2) / groups, 1UL);
    if (host_group % spacing != 0)
        return;
    if ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
        get_local_id(0) != 0)
        return;
    for (ulong group = host_group / spacing; group < groups;
         group += (ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2)) {
        const size_t group_x = group % groups_x;
        const size_t group_y = group / groups_x % groups_y;
        const int first_y = get_global_offset(1) + group_y * 16;
        int y_count = min((int)(get_global_size(1) - group_y * 16), 16);
        const int first_x = get_global_offset(0) + group_x * 32;
        int x_count = min((int)(get_global_size(0) - group_x * 32), 32);

        // Copy the block's cells and their border.
        const int2 frame_origin =
                min(add_sat((int2)(first_x, first_y), (int2)(-7, -7)), get_image_dim(frame));
        for (int tile_y = 0; tile_y < 30; tile_y++)
            for (int tile_x = 0; tile_x < 46; tile_x++)
                frame_tile[tile_y][tile_x] =
                        read_imageui(frame, edge, frame_origin + (int2)(tile_x, tile_y));
        for (int local_y = 0; local_y < 16; local_y++)
            for (int local_x = 0; local_x < 32; local_x++)
                if (local_y < y_count && local_x < x_count) {
                    uint4 sum = 0;
                    int2 at = (int2)((size_t)(first_x + local_x), (size_t)(first_y + local_y));
                    int2 corner = at & ~7;
                    for (int v = 0; v < 8; v++)
                        #pragma unroll
                        for (int u = 0; u < 8; u++) {
                            const uint2 frame_offset =
                                    as_uint2(corner + (int2)(u, v)) - as_uint2(frame_origin);
                            const uint2 frame_offset2 =
                                    as_uint2(at + (int2)(u, v)) - as_uint2(frame_origin);
                            sum += abs_diff(frame_offset.x < 46 && frame_offset.y < 30
                                            ? frame_tile[frame_offset.y][frame_offset.x]
                                            : read_imageui(frame, edge, corner + (int2)(u, v)),
                                            frame_offset2.x < 46 && frame_offset2.y < 30
                                            ? frame_tile[frame_offset2.y][frame_offset2.x]
                                            : read_imageui(frame, edge, at + (int2)(u, v)));
                        }
                    write_imageui(cost, at, sum);
                }
    }
}
