// Every row stride into the flat tile changes, whatever its operand order, and the same stride into global memory does not.
__kernel void k(__global const float *a, __global float *out) {
    __local float tile[16 * 16 + 16];
    int x = get_local_id(0), y = get_local_id(1);
    int base = get_group_id(0) * 256;
    tile[y * 16 + x + 2 * ((y * 16 + x) >> 5)] = a[base + y * 16 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[base + y * 16 + x] = tile[y + 16 * x + 2 * ((y + 16 * x) >> 5)];
}
