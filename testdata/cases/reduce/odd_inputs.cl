// The loop needs a compound literal and a constant parameter's address, and `max` is taken.
// Afterwards one work-item stores to cells that the others have loaded.
int fetch(const int *from) { return *from; }

__kernel void k(__global int *a, const int max) {
    __private int *weights = (__private int[]){1, 2};
    weights[0] = 5;
    int n = fetch(&max), row = get_global_id(0) * n, top = 0;
    for (int t = 0; t < n; t++)
        if (a[row + t] * weights[t % 2] > top)
            top = a[row + t] * weights[t % 2];
    for (int t = 0; t < n; t++)
        a[row + t] -= top;
}
