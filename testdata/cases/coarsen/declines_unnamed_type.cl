// An array of this type could not be declared.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    struct { int low; } span = {i};
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = span.low;
}
