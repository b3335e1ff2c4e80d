// The loops need the size of the group.
__kernel void k(__global int *out)
{
    out[get_global_id(0)] = get_local_id(0);
}
