// The signedness of the comparison, not of the arms, decides which value is the smaller.
__kernel void k(__global const int *a, __global const int *b, __global long4 *out, uint cap) {
    int i = get_global_id(0);
    int x = a[i], y = b[i];
    long mixed = min((uint)x, cap);
    long cast = (uint)x < (uint)y ? x : y;
    long nearer = abs(x) < abs(y) ? x : y;
    long magnitude = x < 0 ? -x : x;
    out[i] = (long4)(mixed, cast, nearer, magnitude);
}
