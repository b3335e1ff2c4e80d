// Each block tempts merging to move a declaration, a counter or a jump. `n` is 3.
__constant int outer = 11;

// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and the local
// size divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int lid = get_local_id(0) * 4;
    __global int *cell = out + i;
    __local int unread;
    int b = 2;
    int a[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        if (lid + item_x == 0) {
            unread = 1;
        }
        // a declaration of two variables, of which one turns out to differ
        int u = 0;
        switch (n) {
        case 3:
            u = 2;
            (cell + item_x)[0] += 3;
        }
        a[item_x] = u;
    }
    for (int j = 0; j < n; j++) {
        int cell_value[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value[item_x] = (cell + item_x)[0] + (a[item_x] + b);
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[0] = cell_value[item_x];
    }
    // counters that go on from one loop to the next
    int a2[4];
    int b2[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        for (a2[item_x] = i + item_x; a2[item_x] < i + item_x + 2; a2[item_x]++)
            (cell + item_x)[32] += a2[item_x];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        for (a2[item_x] = a2[item_x] + 1; a2[item_x] < i + item_x + 5; a2[item_x]++)
            (cell + item_x)[32] += a2[item_x];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        for (b2[item_x] = i + item_x; b2[item_x] < i + item_x + 2; b2[item_x]++)
            (cell + item_x)[32] += b2[item_x];
    // values that last from one trip to the next
    int a3[4];
    int b3[4];
    int c[4];
    int *kept[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        for (b2[item_x] += 1; b2[item_x] < i + item_x + 5; b2[item_x]++)
            (cell + item_x)[32] += b2[item_x];
        kept[item_x] = 0;
    }
    #pragma unroll
    for (int j = 0; j < 2; j++) {
        int cell_value2[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            a3[item_x] = j ? a3[item_x] + 1 : in[i + item_x];
            cell_value2[item_x] = (cell + item_x)[64] + a3[item_x];
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[64] = cell_value2[item_x];
    }
    #pragma unroll
    for (int j = 0; j < 2; j++) {
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            switch (j) {
            case 0:
                b3[item_x] = i + item_x;
                break;
            default:
                (cell + item_x)[64] += b3[item_x];
            }
    }
    #pragma unroll
    for (int j = 0; j < 2; j++) {
        if (j == 0) {
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++) {
                c[item_x] = in[i + item_x];
                kept[item_x] = &c[item_x];
            }
        }
        int cell_value3[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value3[item_x] = (cell + item_x)[64] + *kept[item_x];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[64] = cell_value3[item_x];
    }
    int b4[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        // loops that only look as if they could be a `for`
        int skips = 0;
        int a4 = i + item_x;
        while (a4 < 40) {
            if (skips++ != 0) {
                (cell + item_x)[96] += a4;
                a4 += 32;
            }
        }
        b4[item_x] = i + item_x;
    }
    #pragma unroll
    for (int j = 0; j < 2; j++) {
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            while (b4[item_x] < 40) {
                (cell + item_x)[96] += b4[item_x];
                b4[item_x] += 32;
            }
    }
    int c2[4];
    int cell_value4[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        c2[item_x] = i + item_x;
        cell_value4[item_x] = (cell + item_x)[96] + c2[item_x];
    }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        (cell + item_x)[96] = cell_value4[item_x];
    int d[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        while (c2[item_x] < 40) {
            (cell + item_x)[96] += c2[item_x];
            c2[item_x] += 32;
        }
        d[item_x] = i + item_x;
    }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        while (d[item_x] < 40) {
            (cell + item_x)[96] += d[item_x];
            d[item_x] += 32;
        }
    int cell_value5[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        cell_value5[item_x] = (cell + item_x)[96] + d[item_x];
    int e[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        (cell + item_x)[96] = cell_value5[item_x];
        e[item_x] = i + item_x;
    }
    int start = i;
    int f[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        while (e[item_x] < 40) {
            int step = 32;
            (cell + item_x)[96] += e[item_x];
            e[item_x] += step;
        }
        f[item_x] = start + item_x;
    }
    start += 3;
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        while (f[item_x] < 40) {
            (cell + item_x)[96] += f[item_x] + (start + item_x);
            f[item_x] += 32;
        }
    // coordinates that are not what they were built from
    int2 moved[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        for (int j = 0; j < 3; j++) {
            if (j > in[i + item_x])
                break;
            else
                (cell + item_x)[128] += 1;
            (cell + item_x)[128] += 2;
        }
        moved[item_x] = (int2)(i + item_x, 1);
        moved[item_x].x += 2;
    }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        int unused = (cell + item_x)[160]++;
    }
    int cell_value6[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        int4 nested = (int4)((int2)(i + item_x, 2), 3, 4);
        cell_value6[item_x] = (cell + item_x)[160] + (moved[item_x].x + nested.y);
    }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        (cell + item_x)[160] = cell_value6[item_x];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        for (int j = 0; j < 2; j++) {
            if (n) {
                if (in[i + item_x] > 0)
                    continue;
                (cell + item_x)[192] += 1;
            }
            (cell + item_x)[192] += 2;
        }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        for (int j = 0; j < 2; j++) {
            if (in[i + item_x] > 0)
                continue;
            else
                (cell + item_x)[224] += 1;
            (cell + item_x)[224] += 2;
        }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        for (int j = 0; j < 3; j++) {
            if (n) {
                if (in[i + item_x] > j * 30)
                    break;
            }
            (cell + item_x)[256] += 1;
        }
    // steps that must keep their order, and their loop
    int v2[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        v2[item_x] = in[i + item_x];
    for (int j = 0; j < 3;) {
        int cell_value7[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            cell_value7[item_x] = (cell + item_x)[288] + v2[item_x];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[288] = cell_value7[item_x];
        j++;
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            v2[item_x] += j * in[i + item_x];
    }
    for (int j = 0; j < 2; j++) {
        #pragma unroll
        for (int m = 0; m < 4; m++) {
            if (m == n)
                continue;
            int cell_value8[4];
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                cell_value8[item_x] = (cell + item_x)[288] + v2[item_x];
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                (cell + item_x)[288] = cell_value8[item_x];
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            v2[item_x] *= 3;
    }
    {
        typedef char Number;
        int cell_value9[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            int v = (Number)(in[i + item_x] * 3);
            cell_value9[item_x] = (cell + item_x)[320] + v;
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[320] = cell_value9[item_x];
    }
    {
        typedef short Number;
        int cell_value10[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            int v = (Number)(in[i + item_x] * 3);
            cell_value10[item_x] = (cell + item_x)[320] + v;
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[320] = cell_value10[item_x];
    }
    for (int j = 0; j < n; j++) {
        int cell_value11[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            // names that mean something else further in
            int half_id2 = (i + item_x) / 2;
            cell_value11[item_x] = (cell + item_x)[352] + (half_id2 + n + outer);
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            (cell + item_x)[352] = cell_value11[item_x];
        int n = 5, outer = 7;
        #pragma unroll
        for (int m = 0; m < n; m++) {
            int cell_value12[4];
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++) {
                int half_id = (i + item_x) / 3;
                cell_value12[item_x] = (cell + item_x)[352] + (half_id + outer);
            }
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                (cell + item_x)[352] = cell_value12[item_x];
        }
    }
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        for (int j = 0; j < 2; j++) {
            if (in[i + item_x + j] > 60)
                goto next_item;
            (cell + item_x)[384] += 1;
        }
        int later = i + item_x + 1;
        int loaded = in[i + item_x];
        int s = i + item_x + 3;
        (cell + item_x)[384] += s + later + loaded;
        next_item:;
    }
}
