// Where no test can speak for several trips, each copy keeps its own.
// Rewritten by clopt: unroll.
__kernel void k(__global const uint *a, __global uint *out, int n) {
    int i = get_global_id(0);
    uint h = 1;
    for (int j = i; j < n; j += get_global_size(0)) {
        h = h * 3 + a[j];
        j += get_global_size(0);
        if (j >= n)
            break;
        h = h * 3 + a[j];
    }
    for (int j = 0; j < n; j++) {
        if (a[i + j] % 4 == 0)
            break;
        h = h * 3 + j;
        j++;
        if (j >= n)
            break;
        if (a[i + j] % 4 == 0)
            break;
        h = h * 3 + j;
    }
    for (int j = 0, sum = 0; j < i % 5; j++, sum += j) {
        h = h * 3 + sum;
        j++;
        sum += j;
        if (j >= i % 5)
            break;
        h = h * 3 + sum;
    }
    for (uchar c = 254; c < n; c++) {
        h = h * 3 + c;
        if (c == 2) {
            out[i] = h;
            return;
        }
        c++;
        if (c >= n)
            break;
        h = h * 3 + c;
        if (c == 2) {
            out[i] = h;
            return;
        }
    }
    int d = i;
    do {
        h = h * 3 + d;
        d++;
        if (d >= 5)
            break;
        h = h * 3 + d;
        d++;
    } while (d < 5);
    out[i] = h;
}
