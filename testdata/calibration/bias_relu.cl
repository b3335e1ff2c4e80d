// Adds a bias for each row and clips at zero, in place.
__kernel void bias_relu(__global float *data, __global const float *bias, int width)
{
    int at = mad24((int)get_global_id(1), width, (int)get_global_id(0));
    float v = data[at] + bias[get_global_id(1)];
    if (v < 0.0f)
        v = 0.0f;
    data[at] = v;
}
