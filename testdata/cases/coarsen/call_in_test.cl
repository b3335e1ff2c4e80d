// The test for all items is built over the name `max` too, which has no step to shift by.
__kernel void k(__global uint *out, int least) {
    uint x = get_global_id(0);
    out[x] = max(least, 1) < x ? 1 : 1 >> get_global_id(0);
}
