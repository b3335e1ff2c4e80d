// Indices that the loops' heads step beside the counters, and one in a block of its own.
__kernel void companions(__global const int *a, __global int *out, int n)
{
    int x = get_global_id(0);
    int sum = 0, k, at;
    for (k = 0, at = x * n; k < n; k++, at++) {
        { int next = at + 1; sum ^= a[next]; }
        sum += k;
    }
    for (int i = 1, last = n - 1, below = x; i < last; below += n, i++)
        sum += a[below] & i;
    out[x] = sum;
}
