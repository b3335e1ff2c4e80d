// Divides each row, in place, by its largest magnitude.
__kernel void row_scale(__global float *table, int rows, int cols)
{
    int r = get_global_id(0);
    if (r < rows) {
        __global float *row = table + r * cols;
        float peak = FLT_MIN;
        int c;
        for (c = 0; c < cols; c++)
            peak = fmax(peak, fabs(row[c]));
        const float scale = 1.0f / peak;
        for (c = 0; c < cols; c++)
            row[c] *= scale;
    }
}
