// With n = 2^27, `(id + n) * 32` wraps around to `id * 32`, which `(id + n) * 33` would not do.
__kernel void k(__global const uint *in, __global uint *out, uint n) {
    __local uint tile[1024 + 32];
    const uint id = get_local_id(0), half_of_all = (0u - (n >> 26)) >> 1;
    for (int j = 0; j < 32; j++)
        tile[id * 32 + j + ((id * 32 + j) >> 5)] = in[id * 32 + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 32; j++)
        out[id] += tile[(id + n) * 32 + j + (((id + n) * 32 + j) >> 5)];
    out[id] += tile[(id + 1) * 32 + half_of_all + half_of_all + 1 +
                    (((id + 1) * 32 + half_of_all + half_of_all + 1) >> 5)];
}
