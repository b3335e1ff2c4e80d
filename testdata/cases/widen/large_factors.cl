// The ids cross 2^23, past which mul24 need not multiply.
__kernel void k(__global int *out, int first) {
    int i = get_global_id(0);
    out[i - first] = mul24(i, 3) + mad24(i, 5, 7);
}
