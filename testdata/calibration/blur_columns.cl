// The vertical half of a separable filter; the input has a border.
#define RADIUS 4

__kernel void blur_columns(__global const float *in, __global float *out, __constant float *weights, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k <= 2 * RADIUS; k++)
        sum += in[(y + k) * width + x] * weights[k];
    out[y * width + x] = sum;
}
