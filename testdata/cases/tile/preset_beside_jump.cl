// Tiles would bring barriers, and PoCL then adds its own to the search, which it may leave early.
__kernel void k(__global const int *a, __global const int *x, __global int *y, int cols) {
    const int row = get_global_id(0);
    int sum = 0;
    for (int j = 0; j < cols; j++)
        sum += a[row * cols + j] * x[j];
    for (int j = 0; j < 40; j++)
        if (x[j] == 7)
            break;
        else
            sum++;
    y[row] = sum;
}
