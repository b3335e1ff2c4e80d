__kernel void obstacles(__global int *a, __global float *total, int n)
{
    for (int j = 0; j < 7; j++) // a cell is read one column later and one row earlier
        for (int i = 1; i < 8; i++)
            a[i * 8 + j] += a[(i - 1) * 8 + j + 1];
    for (int j = 0; j < n; j++)
        for (int i = j; i < n; i++)
            a[i * n + j] += 1;
    float sum = 0;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            sum += a[i * n + j] * 0.1f;
    total[0] = sum;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++) {
            if (a[i * n + j] < 0)
                break;
            a[i * n + j] = 5;
        }
    int last = -1;
    for (int j = 0; j < n; j++)
        for (last = 0; last < n - 8; last++)
            a[last * n + j] += 2;
    total[1] = last;
}
