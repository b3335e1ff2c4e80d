// A counter's last value is read by the loop's own first clause, and by a loop that a case enters.
int entered(__global const int *a, int i, int n) {
    int s = 0, m;
    s += a[0];
    s += a[1];
    m = 2;
    switch (i & 1) {
    case 0:
        for (m = 0; m < n; m++) {
        case 1:
            s += m + 1;
        }
    }
    return s;
}

__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j = 7, last;
    for (int t = 0; t < n; t++) {
        last = j, j = 0;
        s += a[i] * last;
        s += a[i + 1] * last;
        j = 2;
    }
    out[i] = s + entered(a, i, n);
}
