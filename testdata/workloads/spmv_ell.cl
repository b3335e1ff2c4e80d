// Sparse matrix times vector in ELLPACK form; a negative column marks an unused slot.
__kernel void spmv_ell(__global const float* values, __global const int* columns, __global const float* x,
                       __global float* y, int rows, int per_row)
{
    int row = get_global_id(0);
    if (row < rows) {
        y[row] = 0.0f;
        for (int slot = 0; slot < per_row; slot++) {
            int column = columns[slot * rows + row];
            if (column >= 0)
                y[row] += values[slot * rows + row] * x[column];
        }
    }
}
