// An assignment spreads any scalar over a vector, which ?: does not; a bool is 1 in a comparison
// and -1 in a cast; and bounds are ordered as the floats that they become.
__kernel void k(__global const int *in, __global int4 *out) {
    int i = get_global_id(0), v = in[i], best = in[31 - i], other = best;
    bool flag = true;
    uchar4 bytes = 0;
    float4 reals = 0;
    int4 marks = 0;
    bytes = v < best ? (uchar4)(i + 300) : bytes;
    reals = v < best ? (float4)(1.5) : reals;
    best = min(v, best);
    if (v < other) {
        other = v;
        marks = flag;
    }
    const int4 small = (int4)(v & 1);
    marks += 2 * (small < flag ? small : (int4)flag);
    const float level = (char)v;
    out[2 * i] = convert_int4(bytes) + convert_int4(reals) + 4 * marks;
    out[2 * i + 1] = (int4)(best, other, (int)(level > -1 ? -1 : max(level, 5.0f)),
                            (int)max(min(level, -1.0f), 5.0f));
}
