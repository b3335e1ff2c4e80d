// Away from the edges the count would be known, and its product rounded instead of fused.
__kernel void k(__global const float *in, __global float *out, int width) {
    const int x = get_global_id(0), at = get_global_id(1) * width + x;
    float sum = in[at];
    int count = 5;
    if (x > 0) {
        sum += in[at - 1];
        count++;
    }
    if (x < width - 1) {
        sum += in[at + 1];
        count++;
    }
    out[at] = sum - count * 0.37f;
}
