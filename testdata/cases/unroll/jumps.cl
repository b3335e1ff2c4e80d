// Breaks, continues, returns and gotos, and the counter that they leave behind.
__kernel void k(__global const int *a, __global const float *f, __global int *out) {
    int i = get_global_id(0);
    int s = 0, j;
    for (j = 0; j < 2; j++) {
        if (a[i + j] < 0)
            break;
        s += 7;
    }
    s = s * 3 + j;
    for (int m = 0; m < 3; m++) {
        if (m == 1)
            continue;
        if (f[i + m] < 0.0f)
            continue;
        s += m + 1;
    }
    for (int m = 0; m < 2; m++) {
        switch (a[i + m] & 3) {
        case 0:
            continue;
        case 1:
            s += 5;
            break;
        }
        if (a[i + m] > 60)
            break;
        s *= 2;
    }
    for (j = 0; j < 2; j++) {
        if (a[i + j] > 80)
            return;
        if (a[i + j] < -50)
            goto done;
    }
done:
    out[i] = s * 3 + j;
}
