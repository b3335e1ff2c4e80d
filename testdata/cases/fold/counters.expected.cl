// A counter's step leaves its expression only where it is sure to run, and its value stays for later.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0), n = 0, m = 0;
    __global int *row = out + 8 * i;
    row[0] = a[i];
    row[1] = a[i + 1];
    row[7] ^= 1;
    row[2] = a[i + 2];
    n = 3;
    row[7] ^= 2;
    do {
        row[++n] = 1;
    } while (a[i] > 1000);
    row[5] = a[i] > 0 ? m++ : -1;
    row[6] = a[i + 1] > 0 ? m++ : -1;
    row[3] = n + m;
    int at = 0;
    do {
        if (a[i] > 90)
            break;
        row[0] += 1;
        at = 1;
        if (1 + a[i] > 90)
            break;
        row[1] += 1;
        at = 2;
        if (2 + a[i] > 90)
            break;
        row[2] += 1;
        at = 3;
    } while (0);
    row[7] += at;
    int seen = 0;
    row[0] += 1;
    seen = 1;
    row[6] += ({ seen; });
    row[1] += 1;
    seen = 2;
    row[6] += ({ seen; });
    int step = 0;
    row[0] += 1;
    step = 1;
    if (a[i] > 0)
        goto out;
    row[1] += 1;
    step = 2;
    if (a[i + 1] > 0)
        goto out;
out:
    row[5] += step;
}
