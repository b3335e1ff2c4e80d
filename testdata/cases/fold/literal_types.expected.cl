// The spelling of a literal decides its type, and a folded value must keep that type.
__kernel void k(__global const int *a, __global long8 *out) {
    int i = get_global_id(0);
    long negated = -0x80000000;
    long wide = 1L << (32 + (i & 3));
    long halved = a[i] / 2u;
    long lowest = (-2147483647 - 1) + (uint)i;
    out[i] = (long8)(0L, 4294967296L, negated, wide, halved, lowest, '\377', 2147483647u);
}
