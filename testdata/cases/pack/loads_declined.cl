// With no test for alignment in the way, these loads still stay scalar: their index moves, a lane
// is never loaded, or a return comes between them.
__kernel void k(__global const int *restrict b, __global int *restrict out, int n) {
    __local int shared[16];
    int i = get_global_id(0), at = i, s = 0;
    for (int j = 0; j < n; j++) {
        s = s * 3 + b[at + j];
        at += 2;
    }
    {
        s += b[at] * b[at + 1];
        at += 4;
        s += b[at + 2] * b[at + 3];
    }
    s += b[i] + b[i + 1] + b[i + 3];
    shared[i] = s;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = s;
    s = shared[0] + shared[1];
    if (s > 0)
        return;
    out[i] = shared[2] + shared[3];
}
