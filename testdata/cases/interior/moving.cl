// Coordinates that move, wrap, are loaded or come from another loop say nothing about an edge.
__kernel void k(__global const int *in, __global int *out, int n, uint size) {
    int x = get_global_id(0), i;
    int sum = in[min(x + in[x] % 2 + 1, n - 1)] + in[min(x - 1u, size - 1)] + in[x % n];
    int walker = x + 1;
    for (i = 0; i < 3; i++) {
        sum += in[min(walker, n - 1)];
        walker += 2;
    }
    int stale = x + i;
    for (i = 0; i < 1; i++)
        sum += in[min(stale + i, n - 1)];
    for (int j = 0; j < 2; j++) {
        j += 3 * (in[x] > 0);
        sum += in[min(x + j, n - 1)];
    }
    int hidden = x + 1, *alias = &hidden;
    *alias += 4;
    out[x] = sum + in[min(hidden, n - 1)];
}
