// A query is renumbered according to its dimension.
__kernel void k(__global int *out, int dimension)
{
    out[get_global_id(dimension)] = 1;
}
