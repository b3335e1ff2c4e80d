// The events of the copies could not be declared.
// Rewritten by clopt: serialize. Launch k with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out) {
    typedef int event_t;
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        out[i + item_x] = in[i + item_x] + sizeof(event_t);
}
