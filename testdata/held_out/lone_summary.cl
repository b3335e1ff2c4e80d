// One work-item finds the peak of a signal and counts its negative samples.
__kernel void lone_summary(__global const short *values, __global int *summary, int n)
{
    if (get_global_id(0) != 0)
        return;
    int peak = 0, negative = 0;
    for (int i = 0; i < n; i++) {
        peak = max(peak, (int)abs(values[i]));
        if (values[i] < 0)
            negative++;
    }
    summary[0] = peak;
    summary[1] = negative;
}
