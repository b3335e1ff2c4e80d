// The first load of the cell runs before any store. The second sees what an earlier trip stored.
__kernel void two_back(__global uint *a, int n)
{
    int row = get_global_id(0);
    uint seed = 0;
    for (int k = 2; k < n; k++) {
        if (k == 2)
            seed = a[row * n + k - 2];
        a[row * n + k] = a[row * n + k - 2] + seed;
    }
}
