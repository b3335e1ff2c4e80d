// Each candidate has its own reason to stay scalar. `a` and `c` are one buffer.
__kernel void k(__global const int *a, __global int *c, __global int *restrict own, int n) {
    int i = get_global_id(0) * 32;
    for (int j = 1; j < n; j++)
        own[i + j] += own[i + j - 1];
    for (int j = 0; j < n; j++) {
        own[i + j] = j;
        own[i + j + 16] = own[i + j + 1];
    }
    int sum = 0;
    for (int j = 0; j < n; j++) {
        sum += own[i + j];
        own[i + j] = sum;
    }
    for (int j = 0; j < n; j++)
        own[i + j] += sum++;
    for (int j = 0; j < n; j++)
        own[i + 2 * j] += j;
    for (int j = 0; j < n; j += 2)
        own[i + j] += j;
    for (int j = 0; j < n; j++)
        if (j & 1)
            own[i + j] += j;
    for (int j = 0; j < n; j++)
        c[i + j + 1] = a[i + j * j % n] + 1;
    own[i + 1] += own[i];
    own[i + 2] += own[i + 1];
}
