// A bound that the body changes, directly or through another pointer to the same buffer, is read again on every trip.
// Rewritten by clopt: unroll.
__kernel void k(__global int *limit, __global int *work, __global int *out) {
    int i = get_global_id(0);
    int s = 0, n = 5 + i % 9;
    for (int j = 0; j < limit[i]; j++) {
        work[i] -= 1;
        s += j + 1;
        j++;
        if (j >= limit[i])
            break;
        work[i] -= 1;
        s += j + 1;
        j++;
        if (j >= limit[i])
            break;
        work[i] -= 1;
        s += j + 1;
        j++;
        if (j >= limit[i])
            break;
        work[i] -= 1;
        s += j + 1;
    }
    for (int j = 0; j < n; j++) {
        s += 100;
        n -= j & 1;
        j++;
        if (j >= n)
            break;
        s += 100;
        n -= j & 1;
        j++;
        if (j >= n)
            break;
        s += 100;
        n -= j & 1;
        j++;
        if (j >= n)
            break;
        s += 100;
        n -= j & 1;
    }
    out[i] = s;
}
