// A counter that another loop goes on to read keeps its last value.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j, m;
    for (j = 0; j < n; j++) {
        s += a[i + j];
        for (j = 0; j < 3; j++)
            s += j;
        if (s > -1000)
            s += j, j += n;
    }
    for (m = 0; m < 2; m++)
        s += a[i + m];
    for (m = m + 1; m < n; m++)
        s += a[i + m];
    out[i] = s;
}
