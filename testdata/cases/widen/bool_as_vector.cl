// True becomes -1 in both components.
__kernel void k(__global int2 *data)
{
    int i = get_global_id(0);
    bool is_positive = data[i].x > 0;
    int2 mask = is_positive;
    data[i] = mask;
}
