// Rows of an odd pitch and a launch offset fail the test for alignment, and keep their vectors.
__kernel void k(__global const float *in, __global float *out, int pitch, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < pitch && y < height)
        out[y * pitch + x] = in[y * pitch + x] - in[(y + 1) * pitch + x + 1];
}
