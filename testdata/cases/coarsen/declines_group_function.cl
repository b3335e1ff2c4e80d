// A work-group function would see fewer work-items.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    out[i] = work_group_reduce_add(i);
}
