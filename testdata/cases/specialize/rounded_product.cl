// Under the test for 7, a driver knows the product whether or not the argument is replaced.
__kernel void k(__global const float *in, __global float *out, int taps) {
    const int i = get_global_id(0);
    float sum = 0;
    for (int j = 0; j < taps; j++)
        sum += in[i + j];
    out[i] = sum + taps * 0.37f;
}
