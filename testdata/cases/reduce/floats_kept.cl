// Sums of floats are regrouped only if the user allows it.
__kernel void k(__global const float *in, __global float *restrict out, int n) {
    float sum = 0.0f, high = -1.0f, low = 9.0f;
    for (int i = 0; i < n; i++) {
        sum += in[i] * in[i];
        if (in[i] > high)
            high = in[i];
        low = fmin(low, in[i]);
    }
    vstore3((float3)(sum, high, low), get_global_id(0), out);
}
