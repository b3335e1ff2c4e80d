// The group comes from the attribute; values cross barriers, and guards on local ids end the loops.
// Rewritten by clopt: serialize. Launch k with the global size divided by (8, 4, 1) and a local
// size of (1, 1, 1) in place of (8, 4, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int rows, uint columns)
{
    const size_t first_x = get_global_id(0) * 8 - get_global_offset(0) * 7;
    const size_t first_y = get_global_id(1) * 4 - get_global_offset(1) * 3;
    __local int tile[4][8];
    int own[4][8];
    for (int item_y = 0; item_y < 4; item_y++)
        for (int item_x = 0; item_x < 8; item_x++) {
            int at = (first_y + item_y) * (get_global_size(0) * 8) + first_x + item_x;
            own[item_y][item_x] = in[at];
            tile[item_y][item_x] = own[item_y][item_x];
        }
    for (int item_y = 0; item_y < min(rows, 4); item_y++)
        for (int item_x = 0; item_x < 8; item_x++)
            own[item_y][item_x] += tile[3 - item_y][7 - item_x];
    for (int item_y = 0; item_y < 4; item_y++)
        for (int item_x = 0; item_x < (int)min(columns, 8u); item_x++)
            own[item_y][item_x] += tile[0][item_x];
    for (int item_y = 0; item_y < 4; item_y++)
        for (int item_x = 0; item_x < min(-rows, 8); item_x++)
            own[item_y][item_x] = 0;
    for (int item_y = 0; item_y < 1; item_y++)
        for (int item_x = 0; item_x < 8; item_x++)
            own[item_y][item_x] *= 2;
    for (int item_y = 0; item_y < 4; item_y++)
        for (int item_x = 0; item_x < 8; item_x++) {
            int at = (first_y + item_y) * (get_global_size(0) * 8) + first_x + item_x;
            out[at] = own[item_y][item_x];
        }
}
