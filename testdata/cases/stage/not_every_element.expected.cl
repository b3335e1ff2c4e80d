// Nothing here reaches a whole rectangle.
// Rewritten by clopt: serialize. Launch k with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out) {
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    int sum[16];
    for (int item_x = 0; item_x < 16; item_x++) {
        sum[item_x] = 0;
        for (int t = 0; t < 4 && ((i + item_x) ^ t) % 5 != 0; t++) {
            sum[item_x] += in[i + item_x + t];
        }
    }
    if (i + 15 < 31) {
        for (int item_x = 0; item_x < 16; item_x++)
            if ((i + item_x) % 3 == 0)
                out[i + item_x] =
                        sum[item_x] + in[i + item_x + 1] + in[(i + item_x) * (i + item_x) % 32];
    } else {
        for (int item_x = 0; item_x < 16; item_x++)
            if ((i + item_x) % 3 == 0)
                out[i + item_x] = sum[item_x] + (i + item_x < 31 ? in[i + item_x + 1] : 0) +
                                  in[(i + item_x) * (i + item_x) % 32];
    }
}
