__kernel void mark(__global int *a, int pitch)
{
    a[get_global_id(0) * pitch + get_global_id(1)] = get_group_id(0);
}
