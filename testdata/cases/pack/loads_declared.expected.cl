// What the statements declare is used later, so the rest of the block goes under the test too.
// Rewritten by clopt: pack.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0);
    if ((size_t)&in[4 * i] % 16 == 0) {
        const int4 in_lanes = *(__global const int4 *)&in[4 * i];
        int low = in_lanes.s0 + in_lanes.s1;
        int high = in_lanes.s2 + in_lanes.s3;
        out[i] = low * high;
    } else {
        int low = in[4 * i] + in[4 * i + 1];
        int high = in[4 * i + 2] + in[4 * i + 3];
        out[i] = low * high;
    }
}
