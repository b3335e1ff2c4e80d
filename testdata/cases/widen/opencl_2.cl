// Under -cl-std=CL2.0, PoCL 3.1 has no vload4 or vstore4 for global and local memory.
__kernel void k(__global const float *restrict in, __global float *restrict out) {
    __local float tile[17];
    const int i = get_global_id(0), id = get_local_id(0);
    tile[id + 1] = in[i + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i + 3] += tile[16 - id];
}
