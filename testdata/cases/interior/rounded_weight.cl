// In a copy for the interior the weight would be known, whatever the general code adds to it.
__kernel void k(__global const float *in, __global float *out, int width) {
    const int x = get_global_id(0), row = get_global_id(1) * width;
    float sum = in[row + x], weight = 0.7f; // declared ahead of both copies
    if (x > 0) {
        sum += in[row + x - 1];
        weight += 0.7f;
    }
    if (x + 1 < width) {
        sum += in[row + x + 1];
        weight += 0.7f;
    }
    out[row + x] = sum - weight * 0.37f;
}
