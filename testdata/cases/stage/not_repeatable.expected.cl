// In each kernel, something must not be done once for every block.
// Rewritten by clopt: serialize. Launch few with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1) in place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void few(__global const int *in, __global int *out, __global int *first, int n) {
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        out[first_x + item_x] = in[first_x + item_x];
    for (int t = 0; t < n; t++)
        for (int item_x = 0; item_x < 4; item_x++)
            first[first_x + item_x] += t;
}
// Rewritten by clopt: serialize. Launch counts with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void counts(__global const int *in, __global int *count) {
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        atomic_add(count, in[first_x + item_x]);
}
// Rewritten by clopt: serialize. Launch k with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1) in place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, __global int *groups) {
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        out[first_x + item_x] = in[first_x + item_x];
    groups[get_group_id(0)] = 1;
}
