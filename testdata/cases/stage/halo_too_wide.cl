// A halo past the buffer's room takes the general code.
__kernel void k(__global const int *signal, __constant int *taps, __global int *out, int length, int n) {
    int i = get_global_id(0);
    if (i < n) {
        int sum = 0;
        for (int t = 0; t < length; t++)
            sum += signal[i + length - 1 - t] * taps[t];
        out[i] = sum;
    }
}
