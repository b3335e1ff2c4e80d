// `most` has a value only where the original reads it, so it cannot be a bound of clamp.
__kernel void k(__global int *data)
{
    int i = get_global_id(0), v = i - 16;
    uchar most;
    if (v >= 0)
        most = data[i]++;
    data[i] += v < 0 ? 0 : min(v, (int)most);
}
