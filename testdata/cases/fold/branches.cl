// Dead branches, loops and cases go, unless a label leads into them.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int r = a[i], j;
    switch (MODE) {
    case 1:
        r += 1;
    case 2:
        r *= 3;
    case 3: {
        int t = r;
        r += t;
        break;
    }
    default:
        r = 0;
    }
    switch (MODE) {
    case 2:
        if (r > 0)
            break;
        r = -r;
    }
    while (MODE < 0)
        r = 0;
    for (j = 7; MODE == 1; j++)
        r = 0;
    do {
        r += j;
    } while (MODE == 1);
    do {
        if (r & 1)
            continue;
        r += 2;
    } while (MODE == 1);
    if (MODE == 2 && r > 50) {
        r -= 50;
    } else if (MODE == 1) {
        r = 0;
    }
    if (r == 7)
        goto skipped;
    if (MODE == 1) {
    skipped:
        r++;
    }
    out[i] = r;
    if (r < 0) {
        int t = -r;
        r = t;
        if (MODE) {
            int t = r / 2;
            r += t;
        }
    }
    if (MODE > 1) {
        int twice = 2 * r;
        out[i] = twice;
        return;
    }
    out[i] = 0;
}
