// A function without a body may ask for ids.
int elsewhere(void);

__kernel void k(__global int *out)
{
    out[get_global_id(0)] = elsewhere();
}
