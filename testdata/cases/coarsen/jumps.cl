// Every kind of jump ends or steers one item only; parameters and old-style counters are its own.
__kernel void k(__global const int *in, __global int *out, int n, int mode)
{
    int x, y, j, seen = 0, turns = 0;
    x = get_global_id(0);
    y = get_global_id(1);
    out += y * 16 + x;
    in += x;
    for (j = 0; j < n; j++, in += y) {
        if (j == 2)
            continue;
        seen += *in;
    }
    *out = seen + turns++;
    if (x & 1) {
        turns += 2;
        seen += y;
    }
    for (j = 0; j < n; j++) {
        switch (mode + j) {
        case 1: seen++;
        case 2: continue;
        default: n -= seen > 150;
        }
        *out += j;
    }
    for (j = 0; j < n; j++) {
        if (in[j] > 70)
            return;
        *out += turns;
    }
    *out += seen;
}
