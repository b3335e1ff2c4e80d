// No value reaches the default, which PoCL would take for a way out once the loop has gone.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[64];
    const int l = get_local_id(0), g = get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[15 - l];
    for (int j = 0; j < 2; j++)
        switch ((s + j) & 3) {
        case 0: out[g] = s; break;
        case 1: out[g + 64] = s * 3; break;
        case 2: out[g + 128] += 7; break;
        case 3: out[g + 192] ^= s; out[g] = 1; break;
        }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g + 256] = t[l];
}
