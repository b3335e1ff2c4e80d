// In OpenCL 2.0 the last group may be smaller, so its own size does not tell where it starts.
__kernel void k(__global int *out)
{
    out[get_global_id(0)] = get_local_id(0);
}
