// Once a loop over the items is unrolled, it can no longer be limited to a block.
// Rewritten by clopt: serialize, unroll. Launch k with the global size divided by (8, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int length) {
    int i = get_global_id(0) * 8 - get_global_offset(0) * 7;
    int sum[8];
    for (int item_x = 0; item_x < 8; item_x++)
        sum[item_x] = 0;
    for (int t = 0; t < length; t++) {
        sum[0] += in[i + t];
        sum[1] += in[i + 1 + t];
        sum[2] += in[i + 2 + t];
        sum[3] += in[i + 3 + t];
        sum[4] += in[i + 4 + t];
        sum[5] += in[i + 5 + t];
        sum[6] += in[i + 6 + t];
        sum[7] += in[i + 7 + t];
    }
    for (int item_x = 0; item_x < 8; item_x++)
        out[i + item_x] = sum[item_x];
}
