// Narrow lanes wrap before they are widened, an inferred type stays, and a choice is decided by
// what its variable held before the arm ran.
__kernel void k(__global const int *in, __global int4 *lanes, __global long *out) {
    int i = get_global_id(0);
    lanes[4 * i] = (int4)(44);
    lanes[4 * i + 1] = (int4)(65590);
    lanes[4 * i + 2] = (int4)(-56);
    lanes[4 * i + 3] = (int4)(16);

    __auto_type wide = 3UL;
    wide <<= 32 + (in[i] & 7);
    out[4 * i] = wide;

    int first = 1;
    out[4 * i + 1] = first ? (first = 0, in[2] & 255) : 7.5;
    first = 1;
    out[4 * i + 2] = (in[i] & 255) - (first ? (first = 0, in[3] & 255) : 0.0);
    out[4 * i + 3] = first;
}
