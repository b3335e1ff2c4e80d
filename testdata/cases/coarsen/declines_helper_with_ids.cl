// A helper that asks for an id must be inlined, and here it cannot be.
__constant int limit = 16;

int own(void)
{
    static __constant int first = 0;
    return first + get_global_id(0) % limit;
}

__kernel void k(__global int *out)
{
    const int limit = 3;
    out[own()] = limit;
}
