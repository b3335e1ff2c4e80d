// The test in `add` may be lifted out of the loop in `walk`. Without the barriers that PoCL adds to
// the short loop, it would then run the update twice in a group that is 1 wide.
uint add(uint s, __global const uint *p, int n) {
    if (n > 0)
        s += *p / n;
    return s * 3;
}
uint walk(uint s, __global const uint *p, int n) {
    for (int i = 0; i < 100; i++)
        s = add(s, p + i, n);
    return s;
}
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[8];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] += t[7 - l];
    uint s = 0;
    for (int j = 0; j < 4; j++)
        s = s * 3 + in[g + j];
    out[g + 64] = walk(s, in + g, n);
}
