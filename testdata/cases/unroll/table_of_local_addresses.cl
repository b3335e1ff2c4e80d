// With constant indices LLVM would make a table of addresses in t, on which PoCL crashes.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[64];
    const int l = get_local_id(0), g = get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[15 - l];
    for (int j = 0; j < 2; j++) {
        uint v;
        switch (n) {
        case 0: v = t[j + 1]; break;
        case 1: v = t[j + 3]; break;
        case 2: v = t[j + 7]; break;
        case 3: v = t[j + 2]; break;
        default: v = t[j];
        }
        out[g + 64 * j] = s + v;
    }
}
