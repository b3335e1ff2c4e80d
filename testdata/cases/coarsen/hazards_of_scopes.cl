// Each block tempts merging to move a declaration, a counter or a jump. `n` is 3.
__constant int outer = 11;

__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0), lid = get_local_id(0);
    __global int *cell = out + i;
    __local int unread;
    if (lid == 0) {
        unread = 1;
    }
    { // a declaration of two variables, of which one turns out to differ
        int u = 0;
        switch (n) {
        case 3:
            u = 2;
            cell[0] += 3;
        }
        int a = u, b = 2;
        for (int j = 0; j < n; j++)
            cell[0] += a + b;
    }
    { // counters that go on from one loop to the next
        int a, b;
        for (a = i; a < i + 2; a++)
            cell[32] += a;
        for (a = a + 1; a < i + 5; a++)
            cell[32] += a;
        for (b = i; b < i + 2; b++)
            cell[32] += b;
        for (b += 1; b < i + 5; b++)
            cell[32] += b;
    }
    { // values that last from one trip to the next
        int a, b, c, *kept = 0;
        for (int j = 0; j < 2; j++) {
            a = j ? a + 1 : in[i];
            cell[64] += a;
        }
        for (int j = 0; j < 2; j++)
            switch (j) {
            case 0:
                b = i;
                break;
            default:
                cell[64] += b;
            }
        for (int j = 0; j < 2; j++) {
            if (j == 0) {
                c = in[i];
                kept = &c;
            }
            cell[64] += *kept;
        }
    }
    { // loops that only look as if they could be a `for`
        int skips = 0, a = i;
        while (a < 40) {
            if (skips++ == 0)
                continue;
            cell[96] += a;
            a += 32;
        }
        int b = i;
        for (int j = 0; j < 2; j++) {
            while (b < 40) {
                cell[96] += b;
                b += 32;
            }
        }
        int c = i;
        cell[96] += c;
        while (c < 40) {
            cell[96] += c;
            c += 32;
        }
        int d = i;
        while (d < 40) {
            cell[96] += d;
            d += 32;
        }
        cell[96] += d;
        int e = i;
        while (e < 40) {
            int step = 32;
            cell[96] += e;
            e += step;
        }
        int start = i;
        int f = start;
        start += 3;
        while (f < 40) {
            cell[96] += f + start;
            f += 32;
        }
    }
    for (int j = 0; j < 3; j++) {
        if (j > in[i])
            break;
        else
            cell[128] += 1;
        cell[128] += 2;
    }
    { // coordinates that are not what they were built from
        int2 moved = (int2)(i, 1);
        moved.x += 2;
        int4 nested = (int4)((int2)(i, 2), 3, 4);
        int unused = cell[160]++;
        cell[160] += moved.x + nested.y;
    }
    for (int j = 0; j < 2; j++) {
        if (n) {
            if (in[i] > 0)
                continue;
            cell[192] += 1;
        }
        cell[192] += 2;
    }
    for (int j = 0; j < 2; j++) {
        if (in[i] > 0)
            continue;
        else
            cell[224] += 1;
        cell[224] += 2;
    }
    for (int j = 0; j < 3; j++) {
        if (n) {
            if (in[i] > j * 30)
                break;
        }
        cell[256] += 1;
    }
    { // steps that must keep their order, and their loop
        int v = in[i];
        for (int j = 0; j < 3; j++, v += j * in[i])
            cell[288] += v;
        for (int j = 0; j < 2; j++, v *= 3)
            for (int m = 0; m < 4; m++) {
                if (m == n)
                    continue;
                cell[288] += v;
            }
    }
    {
        typedef char Number;
        int v = (Number)(in[i] * 3);
        cell[320] += v;
    }
    {
        typedef short Number;
        int v = (Number)(in[i] * 3);
        cell[320] += v;
    }
    { // names that mean something else further in
        int half_id = i / 2;
        for (int j = 0; j < n; j++) {
            cell[352] += half_id + n + outer;
            int n = 5, outer = 7;
            int half_id = i / 3;
            for (int m = 0; m < n; m++)
                cell[352] += half_id + outer;
        }
    }
    int s = i;
    for (int j = 0; j < 2; j++) {
        if (in[i + j] > 60)
            return;
        cell[384] += 1;
    }
    int later = i + 1, loaded = in[i];
    s += 3;
    cell[384] += s + later + loaded;
}
