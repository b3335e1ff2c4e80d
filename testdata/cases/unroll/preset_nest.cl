// Copies of a loop that stays a loop would only make the code longer.
__kernel void k(__global int *out, int n) {
    int i = get_global_id(0);
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < n; x++)
            out[i] += x * y;
}
