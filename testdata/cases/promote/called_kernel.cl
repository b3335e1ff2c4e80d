// A kernel that another calls runs in the caller's groups, whatever size it requires.
__kernel __attribute__((reqd_work_group_size(4, 1, 1))) void inner(__global int *c, int n) {
    int l = get_local_id(0);
    if (l == 6)
        for (int t = 0; t < n; t++) {
            c[l] += 1;
            c[6 + t] *= 3;
        }
}

__kernel void k(__global int *c, int n) { inner(c, n); }
