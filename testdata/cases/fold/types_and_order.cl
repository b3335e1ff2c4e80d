// Narrow lanes wrap before they are widened, an inferred type stays, and a choice is decided by
// what its variable held before the arm ran.
__kernel void k(__global const int *in, __global int4 *lanes, __global long *out) {
    int i = get_global_id(0);
    lanes[4 * i] = convert_int4((uchar4)(200) + (uchar4)(100));
    lanes[4 * i + 1] = convert_int4(~(ushort4)(200)) + convert_int4(-(uchar4)(1));
    lanes[4 * i + 2] = convert_int4((char4)(100) << 1);
    lanes[4 * i + 3] = convert_int4(convert_float4((uchar4)(16) * (uchar4)(17)));

    __auto_type wide = 1UL + 2;
    wide <<= 32 + (in[i] & 7);
    out[4 * i] = wide;

    int first = 1;
    out[4 * i + 1] = first ? (first = 0, in[1 + 1] & 255) : 7.5;
    first = 1;
    out[4 * i + 2] = (in[i] & 255) - (first ? (first = 0, in[3] & 255) : 0.0);
    out[4 * i + 3] = first;
}
