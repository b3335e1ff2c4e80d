// What goes with a folded test or a dead variable must have no effect, and no way into it.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    __global int *row = out + 8 * i;
    const volatile int watched = 3;
    int calls = a[i], early = 0x10;
    int table[1] = {early};
    early = 2;
    row[0] = table[0] + early + watched;
    row[1] = calls++ > 0 && OFF;
    row[2] = (calls++ & 3) < OFF + 8;
    row[3] = (a[i] | 0) % 4 < OFF + 8u;
    if (calls++ > 0)
        if (OFF)
            row[4] = 1;
    int stored;
    stored = calls++;
    row[5] = stored * OFF + calls;
    switch (OFF) {
        int skipped;
    case 0:
        skipped = a[i];
        row[6] = skipped;
    }
    if (a[i] > 0)
        goto last;
    if (!OFF)
        return;
    row[7] = 1;
last:
    row[7] = 2;
}
