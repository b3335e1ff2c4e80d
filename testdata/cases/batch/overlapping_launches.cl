// Each launch reads what the one before wrote, over more work-items than a group holds.
__kernel __attribute__((work_group_size_hint(4, 4, 1)))
void k(__global const int *restrict from, __global int *restrict to, int source, int target, int limit)
    __attribute__((vec_type_hint(int))) {
    size_t at = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    if (at - get_global_offset(0) >= limit)
        return;
    limit -= 1;
    to[target + at] = from[source + limit - at] * 3 + get_global_id(1);
}
