// An elementwise update, written with the row in dimension 0.
__kernel void row_major_bias(__global float *scores, __global const float *bias,
                             __global const float *gain, int pitch)
{
    const int row = get_global_id(0);
    const int col = get_global_id(1);
    const int at = row * pitch + col;
    scores[at] = fmax((scores[at] + bias[col]) * gain[row], 0.0f);
}
