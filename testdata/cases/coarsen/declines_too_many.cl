// Each work-item would stand for 8192.
__kernel void k(__global int *out)
{
    out[get_global_id(1) * 64 + get_global_id(0)] = get_local_id(0);
}
