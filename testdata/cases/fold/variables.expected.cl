// A variable is known only where no branch, loop, jump or pointer can have changed it.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    __global int *row = out + 16 * i;
    int unused = 3;
    row[0] = 6;

    int branched = 1, shorted = 1, looped = 1, hidden = 1, cased = 1, valued = 1;
    if (a[i] > 0)
        branched = 2;
    row[1] = branched;
    row[2] = a[i] > 0 && (shorted = 2);
    row[3] = shorted;
    for (int j = 0; j < 2; j++) {
        row[4] = looped;
        looped = 5;
    }
    int *alias = &hidden;
    *alias = 9;
    row[5] = hidden;
    switch (a[i] & 1) {
    case 0:
        cased = 2;
    case 1:
        row[6] = cased;
    }
    row[7] = ({ valued = 6; 1; });
    row[8] = valued;
    volatile int watched = 3;
    row[9] = watched;

    int jumped = 1;
again:
    row[10] = jumped;
    if (jumped++ < 3)
        goto again;
    int loud = row[11]++;
    row[12] = 0;
}
