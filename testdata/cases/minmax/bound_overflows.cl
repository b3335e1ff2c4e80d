// A negative v skips the sum, which may overflow; a clamp would compute it.
__kernel void k(__global int *data, int first, int second)
{
    int i = get_global_id(0), v = data[i];
    if (first > 0 && second > 0)
        data[i] = v < 0 ? 0 : min(v, first + second);
}
