__kernel void k(__global const float *in, __global float *out, int length) {
    int i = get_global_id(0);
    float sum = 0.0f;
    for (int t = 0; t < length; t++)
        sum += in[i + t];
    out[i] = sum / length;
}
