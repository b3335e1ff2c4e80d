// To PoCL this kernel has no barrier, and one more would make it run a work-item twice.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    event_t e = async_work_group_copy(t, in, 16, 0);
    wait_group_events(1, &e);
    out[g] += t[l];
    if (n > 8)
        return;
    for (int i = 0; i < n; i++) {
        if (g < 60)
            out[g + 256] += t[i];
        if (g < 60)
            out[g + 256] += t[i + 1];
    }
}
