// The cheapest way from each origin to each destination over one stop: a (min, +) product.
#define AT(matrix, row, col, pitch) matrix[(row) * (pitch) + (col)]

__kernel void two_hops(__global const int *first, __global const int *second, __global int *best,
                       int m, int n, int stops)
{
    const int to = get_global_id(0), from = get_global_id(1);
    if (from >= m || to >= n)
        return;
    int cost = INT_MAX;
    for (int stop = 0; stop < stops; ++stop)
        cost = min(cost, AT(first, from, stop, stops) + AT(second, stop, to, n));
    AT(best, from, to, n) = cost;
}
