// Rows, vectors, shared declarations and initializers with effects keep their values and order.
__kernel void k(__global const int *a, __global int4 *out) {
    int i = get_global_id(0);
    int n = i, grid[2][3] = {{n, 1}, {a[i]}}, spare[2] = {0, n++}, m = n + grid[1][0];
    uchar bytes[2][2] = {0};
    int2 pairs[2];
    int outer[1] = {({ int inner[1] = {m}; inner[0] + 1; })}, beside[1] = {outer[0]};
    pairs[1] = (int2)(m, grid[0][1]);
    pairs[1].y += grid[1][2] + spare[0];
    bytes[1][0] += a[i] * 7;
    out[i] = (int4)(pairs[1], bytes[1][0] + bytes[0][1], n + grid[0][0] + beside[0]);
}
