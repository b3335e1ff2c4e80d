// A counter's step leaves its expression only where it is sure to run, and its value stays for later.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0), n = 0, m = 0;
    __global int *row = out + 8 * i;
    for (int j = 0; j < 3; j++) {
        row[n++] = a[i + j];
        row[7] ^= j;
    }
    do {
        row[++n] = 1;
    } while (a[i] > 1000);
    for (int j = 0; j < 2; j++)
        row[5 + j] = a[i + j] > 0 ? m++ : -1;
    row[3] = n + m;
    int at = 0;
    for (int j = 0; j < 3; j++) {
        if (at + a[i] > 90)
            break;
        row[at++] += 1;
    }
    row[7] += at;
    int seen = 0;
    for (int j = 0; j < 2; j++) {
        row[seen++] += 1;
        row[6] += ({ seen; });
    }
    int step = 0;
    for (int j = 0; j < 2; j++) {
        row[step++] += 1;
        if (a[i + j] > 0)
            goto out;
    }
out:
    row[5] += step;
}
