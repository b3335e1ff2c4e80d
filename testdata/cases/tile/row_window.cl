__kernel void fir(__global const short *signal, __global int *out)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int t = 0; t < 9; t++)
        sum += signal[i + t] * t;
    out[i] = sum;
}
