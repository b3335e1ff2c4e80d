// A block copy or a vector load that starts at one element runs across the rows of the tile.
__kernel void k(__global const float *a, __global float *out) {
    __local float tile[16][16 + 2];
    __local float flat[16 * 16];
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    event_t done = async_work_group_copy(flat, a + get_group_id(0) * 256, 256, 0);
    tile[x + (y >> 4)][y & 15] = a[at];
    wait_group_events(1, &done);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = flat[x * 16 + y] + vload4(0, &flat[(x & 7) * 16 + y]).w + tile[y + (x >> 4)][x & 15];
}
