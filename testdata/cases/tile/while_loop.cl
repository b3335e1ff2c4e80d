// The first loop becomes a for, and both get a test with <.
__kernel void k(__global const float *a, __global float *out, int n, uint m)
{
    int row = get_global_id(0), j = 0;
    float sum = 0;
    while (j != n) {
        sum += a[row * n + j];
        j++;
    }
    for (uint t = 0; m != t; t++) {
        float cell = a[row * n + t];
        if (cell < 0.5f)
            continue;
        sum -= cell;
    }
    out[row] = sum;
}
