// Each loop has its own reason to leave its cell in memory. `a` and `c` are one buffer.
void bump(__global int *cell) {
    *cell += 3;
}

__kernel void k(__global const int *a, __global int *c, __global int *restrict own,
                volatile __global int *restrict shared, int n) {
    int i = get_global_id(0) * 8;
    for (int j = 0; j < n; j++)
        c[i] += a[i + j % n];
    for (int j = 0; j < n; j++)
        c[i + 1] += a[i + j / 2];
    for (int j = 0; j < n; j++) {
        c[i] *= 3;
        bump(c + i);
    }
    for (int j = 0; j < n; j++)
        if (i == 0)
            own[4000] += j;
    for (int j = 0; j < n; j++)
        shared[i] += j;
    for (int j = 0; j < n; j++) {
        own[i] += j;
        atomic_inc(&own[i]);
    }
    for (int j = 0; j < n; j++) {
        own[i] += j;
        own[i] += vload2(0, own + i).x;
    }
    int s = 0;
    for (int j = 0; j < n; j++)
        if (n < 0)
            s += own[i + 1000000000];
    for (int j = 0; j < n; j++) {
        own[i] += s + 1;
        if (j == 1)
            goto done;
    }
done:
    own[i + 1] = own[i];
}
