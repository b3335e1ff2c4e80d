// Breaks, continues, returns and gotos, and the counter that they leave behind.
__kernel void k(__global const int *a, __global const float *f, __global int *out) {
    int i = get_global_id(0);
    int s = 0, j;
    do {
        j = 0;
        if (a[i] < 0)
            break;
        s += 7;
        j = 1;
        if (a[i + 1] < 0)
            break;
        s += 7;
        j = 2;
    } while (0);
    s = s * 3 + j;
    if (!(f[i] < 0.0f)) {
        s += 1;
    }
    if (!(f[i + 2] < 0.0f)) {
        s += 3;
    }
    do {
        switch (a[i] & 3) {
        case 0:
            continue;
        case 1:
            s += 5;
            break;
        }
        if (a[i] > 60)
            goto loop_done;
        s *= 2;
    } while (0);
    do {
        switch (a[i + 1] & 3) {
        case 0:
            continue;
        case 1:
            s += 5;
            break;
        }
        if (a[i + 1] > 60)
            goto loop_done;
        s *= 2;
    } while (0);
    loop_done:;
    j = 0;
    if (a[i] > 80)
        return;
    if (a[i] < -50)
        goto done;
    j = 1;
    if (a[i + 1] > 80)
        return;
    if (a[i + 1] < -50)
        goto done;
    j = 2;
done:
    out[i] = s * 3 + j;
}
