// Rewritten by clopt: specialize.
__kernel void k(__global const float *in, __global float *out, int length) {
    if (length == 4) {
        int i = get_global_id(0);
        float sum = 0.0f;
        for (int t = 0; t < 4; t++)
            sum += in[i + t];
        out[i] = sum / 4;
    } else {
        int i = get_global_id(0);
        float sum = 0.0f;
        for (int t = 0; t < length; t++)
            sum += in[i + t];
        out[i] = sum / length;
    }
}
