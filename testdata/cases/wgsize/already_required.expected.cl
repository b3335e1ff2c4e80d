// A kernel that already requires its size needs no other launch. The number keeps size_t's wrap.
__attribute__((reqd_work_group_size(8, 2, 1)))
__kernel void k(__global long *out) {
    int lid = get_local_id(0);
    size_t at = get_global_id(1) * 16 + get_global_id(0);
    out[at] = (lid - (size_t)8) / 2;
    out[at] += lid - 4 < (size_t)2;
}
