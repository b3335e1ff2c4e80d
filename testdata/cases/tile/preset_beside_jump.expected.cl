// Tiles would bring barriers, and PoCL then adds its own to the search, which it may leave early.
// Rewritten by clopt: pack.
__kernel void k(__global const int *a, __global const int *x, __global int *y, int cols) {
    const int row = get_global_id(0);
    int sum = 0;
    if (cols > 0 && (size_t)&a[row * cols] % 16 == 0 && (size_t)&x[0] % 16 == 0) {
        int j = 0;
        for (; j < (cols & -4); j += 4) {
            const int4 a_lanes = *(__global const int4 *)&a[row * cols + j];
            const int4 x_lanes = *(__global const int4 *)&x[j];
            sum += a_lanes.s0 * x_lanes.s0;
            sum += a_lanes.s1 * x_lanes.s1;
            sum += a_lanes.s2 * x_lanes.s2;
            sum += a_lanes.s3 * x_lanes.s3;
        }
        for (; j < cols; j++)
            sum += a[row * cols + j] * x[j];
    } else {
        for (int j = 0; j < cols; j++)
            sum += a[row * cols + j] * x[j];
    }
    for (int j = 0; j < 40; j++)
        if (x[j] == 7)
            break;
        else
            sum++;
    y[row] = sum;
}
