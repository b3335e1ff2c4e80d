// Only a dimension that the kernel asks about is merged.
__kernel void k(__global int *out)
{
    out[get_global_id(0)] = 1;
}
