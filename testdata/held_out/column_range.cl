// The least and greatest sample of each channel, through a pointer that steps down the column.
__kernel void column_range(__global const float *samples, __global float *low, __global float *high,
                           int count, int channels)
{
    int channel = get_global_id(0);
    if (channel >= channels)
        return;
    __global const float *sample = samples + channel;
    float least = INFINITY, most = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (*sample < least)
            least = *sample;
        if (*sample > most)
            most = *sample;
        sample += channels;
    }
    low[channel] = least;
    high[channel] = most;
}
