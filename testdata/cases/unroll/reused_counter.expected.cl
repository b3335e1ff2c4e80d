// A counter that another loop goes on to read keeps its last value.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j, m;
    for (j = 0; j < n; j++) {
        s += a[i + j];
        s += 1;
        s += 2;
        j = 3;
        if (s > -1000)
            s += j, j += n;
    }
    s += a[i];
    s += a[i + 1];
    m = 2;
    for (m = 3; m < n; m++)
        s += a[i + m];
    out[i] = s;
}
