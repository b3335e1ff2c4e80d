// The box is one window. The cross takes two, since its corners are never read.
// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (8, 5, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *box, __global const int *cross, __global int *out, int pitch) {
    __local int box_block[2][3][9];
    __local int out_block[2][2][8];
    __local int cross_block[2][2][8];
    __local int cross_block2[2][4][8];
    int x = get_global_id(0) * 8 - get_global_offset(0) * 7;
    int y = get_global_id(1) * 5 - get_global_offset(1) * 4;
    event_t fetched;
    event_t stored;
    {
        event_t copies = 0;
        for (int block_row = 0; block_row < 3; block_row++)
            copies = async_work_group_copy(box_block[0][block_row],
                                           box + (((size_t)y + block_row) * pitch + x), 9, copies);
        for (int block_row = 0; block_row < 2; block_row++)
            copies = async_work_group_copy(cross_block[0][block_row],
                                           cross +
                                           (((size_t)y + block_row + 1) * pitch + ((size_t)x - 1)),
                                           8, copies);
        for (int block_row = 0; block_row < 4; block_row++)
            copies = async_work_group_copy(cross_block2[0][block_row],
                                           cross + (((size_t)y + block_row) * pitch + x), 8,
                                           copies);
        fetched = copies;
    }
    for (int block_start = 0; block_start < 5; block_start += 2) {
        int block_count = min(2, 5 - block_start);
        int side = block_start / 2 % 2;
        wait_group_events(1, &fetched);
        if (block_start + 2 < 5) {
            int next_count = min(2, 3 - block_start);
            event_t copies = 0;
            for (int block_row = 0; block_row < next_count + 1; block_row++)
                copies = async_work_group_copy(box_block[1 - side][block_row],
                                               box + (((size_t)y + block_start + block_row + 2) *
                                                      pitch + x),
                                               9, copies);
            for (int block_row = 0; block_row < next_count; block_row++)
                copies = async_work_group_copy(cross_block[1 - side][block_row],
                                               cross + (((size_t)y + block_start + block_row + 3) *
                                                        pitch +
                                                        ((size_t)x - 1)),
                                               8, copies);
            for (int block_row = 0; block_row < next_count + 2; block_row++)
                copies = async_work_group_copy(cross_block2[1 - side][block_row],
                                               cross + (((size_t)y + block_start + block_row + 2) *
                                                        pitch + x),
                                               8, copies);
            fetched = copies;
        }
        int sum[5][8];
        for (int item_y = block_start; item_y < block_start + block_count; item_y++)
            for (int item_x = 0; item_x < 8; item_x++)
                sum[item_y][item_x] = 0;
        #pragma unroll
        for (int dy = 0; dy < 2; dy++)
            for (int item_y = block_start; item_y < block_start + block_count; item_y++)
                for (int item_x = 0; item_x < 8; item_x++)
                    sum[item_y][item_x] += box_block[side][item_y + dy - block_start][item_x] +
                                           box_block[side][item_y + dy - block_start][item_x + 1] *
                                               (dy + 2);
        for (int item_y = block_start; item_y < block_start + block_count; item_y++)
            for (int item_x = 0; item_x < 8; item_x++) {
                int at = (y + item_y + 1) * pitch + x + item_x;
                out_block[side][item_y - block_start][item_x] =
                        sum[item_y][item_x] + cross_block2[side][item_y - block_start][item_x] +
                        cross_block[side][item_y - block_start][item_x] *
                            cross_block2[side][item_y - block_start + 1][item_x] +
                        cross_block2[side][item_y - block_start + 2][item_x];
            }
        mem_fence(CLK_LOCAL_MEM_FENCE);
        if (block_start > 0)
            wait_group_events(1, &stored);
        event_t copies = 0;
        for (int block_row = 0; block_row < block_count; block_row++)
            copies = async_work_group_copy(out +
                                           (((size_t)y + block_start + block_row) * pitch + x),
                                           out_block[side][block_row], 8, copies);
        stored = copies;
    }
    wait_group_events(1, &stored);
}
