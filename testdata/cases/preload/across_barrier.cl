// Each trip loads what the neighbour stored before the barrier.
__kernel __attribute__((reqd_work_group_size(4, 1, 1))) void relay(__global uint *a, int n) {
    const int id = get_local_id(0);
    for (int k = 0; k < n; k++) {
        a[4 * k + 4 + id] = a[4 * k + (id + 1) % 4] + 1;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
