// A square filter whose side is an argument; the input has a border.
__kernel void conv2d(__global const float *in, __constant float *mask, __global float *out, int pitch, int side)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int r = 0; r < side; r++) {
        const int row = (y + r) * pitch + x;
        for (int c = 0; c < side; c++)
            sum += mask[r * side + c] * in[row + c];
    }
    out[y * get_global_size(0) + x] = sum;
}
