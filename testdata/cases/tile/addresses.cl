// One cell is named in two ways, and another through a vector that only the loop declares.
__kernel void odd_addresses(__global const float *restrict a, __global float *restrict out, int n)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    __typeof__(sum) scale = 2;
    for (int k = 0; k < n; k++) {
        int2 at = (int2)(x, y);
        if (sum > 1)
            sum -= a[y * n + k];
        sum += a[y * n + k + x - x] * a[k * n + x];
        out[at.y * 6 + at.x] += sum * scale;
    }
}
