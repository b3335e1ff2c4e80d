// Padding a tile that the host sizes needs a larger argument in the launch, and its second half moves with the first.
__kernel void k(__global const int *a, __global int *out, __local int *tile) {
    __local int *second = tile + 256;
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    tile[y * 16 + x] = a[at];
    second[y * 16 + x] = at;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = tile[x * 16 + y] + 1000 * second[x * 16 + y];
}

// Made by clopt from k (checksum 1ab73d87). Launch k_opt with the same global size and the same
// local size; give tile 8 more bytes for every 128 or part thereof.
__kernel void k_opt(__global const int *a, __global int *out, __local int *tile) {
    __local int *second = tile + 272;
    int x = get_local_id(0), y = get_local_id(1);
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    tile[y * 16 + x + 2 * ((y * 16 + x) >> 5)] = a[at];
    second[y * 16 + x + 2 * ((y * 16 + x) >> 5)] = at;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = tile[x * 16 + y + 2 * ((x * 16 + y) >> 5)] +
              1000 * second[x * 16 + y + 2 * ((x * 16 + y) >> 5)];
}
