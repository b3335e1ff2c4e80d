// Vector comparisons give -1 and a vector condition tests only the top bit of each lane.
__kernel void k(__global const int4 *a, __global int4 *out) {
    int i = get_global_id(0);
    const int4 ramp = (int4)(0, 1, 2, 3);
    const int4 ones = (int4)(1);
    int4 r = (ramp > 1) + (ones && ones) + (int4)(-1);
    r += ones ? a[i] : ramp;
    r += (int4)(72);
    out[i] = r + any(ones) + select(10, 20, 1);
}
