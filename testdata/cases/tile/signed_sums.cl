// A work-item beyond the guard runs the loop too, and must not overflow.
__kernel void gaps(__global const int *a, __global const short *b, __global long *out, int n, int depth)
{
    int j = get_global_id(0), i = get_global_id(1);
    if (i >= n || j >= n)
        return;
    long total = 0;
    int least = INT_MAX, matches = 0;
    for (int k = 0; k < depth; k++) {
        least = min(least, -(a[i * depth + k] - b[k * n + j]) + 1);
        total += a[i * depth + k] * b[k * n + j];
        if (a[i * depth + k] > b[k * n + j])
            matches++;
    }
    out[i * n + j] = total * 1000 + least + matches;
}
