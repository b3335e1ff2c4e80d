// Under the same launch no size has to divide, and an offset need not be round.
__kernel void k(__global int *out)
{
    int x = get_group_id(0) * get_local_size(0) + get_local_id(0);
    size_t y = get_global_id(1);
    out[y * get_global_size(0) + x] += x + 100 * y;
}
