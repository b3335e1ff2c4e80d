// Each loop has its own reason to stay.
void skip(int *counter) {
    ++*counter;
}

__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0;
    for (int j = 0; j < 9; j++)
        s += a[i + j];
    for (int j = 0; j < n; j++)
        s += a[i + j];
    for (int j = 0; j < 4; j++)
        skip(&j);
    for (int j = 0; j < 4; j++)
        j += a[i] & 1;
    for (volatile int j = 0; j < 2; j++)
        s++;
    for (int j = 0; j < 2; j++) {
        if (s < 0)
            goto next;
        s *= 2;
    next:
        s++;
    }
    int w = 0;
    while (w < 2) {
        if (++s & 1)
            continue;
        w++;
    }
    out[i] = s;
}
