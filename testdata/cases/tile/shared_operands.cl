__kernel void distances(__global const float *p, __global const float *q, __global float *out,
                        int rows, int cols, int dims)
{
    int row = get_global_id(0), col = get_global_id(1);
    if (row < rows && col < cols) {
        float sum = 0.0f;
        for (int k = 0; k < dims; k++) {
            float d = p[row * dims + k] - q[k * cols + col];
            sum += d * d;
        }
        out[row * cols + col] = sum;
    }
}
