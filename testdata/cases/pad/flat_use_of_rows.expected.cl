// The second index runs past its row, as kernels often let it. Padding needs a proof that it does not.
__kernel void k(__global const int *in, __global const int *perm, __global int *out) {
    __local int tile[32][32 + 1];
    int l = get_local_id(0);
    for (int c = 0; c < 32; c++) tile[l][c] = in[get_global_id(0) * 32 + c];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[perm[l] >> 5][perm[l] & 31];
}
