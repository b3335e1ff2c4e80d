// A matrix product on a one-dimensional range: row and column come from / and %.
// Rewritten by clopt: widen. Launch flat_matmul with the global size divided by (4, 1, 1) and any
// local size that divides it; the old sizes must divide evenly.
kernel void flat_matmul(global const float *a, global const float *b, global float *c, int inner, int cols)
{
    int cell = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (cols > 3 && cell % cols < cols - 3 && (size_t)c % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int r = cell / cols;
        int q = cell % cols;
        float4 dot = (float4)(0);
        for (int k = 0; k < inner; k++)
            dot += a[r * inner + k] * vload4(0, &b[k * cols + q]);
        *(__global float4 *)&c[cell] = dot;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            int r = (cell + lane) / cols;
            int q = (cell + lane) % cols;
            float dot = 0;
            for (int k = 0; k < inner; k++)
                dot += a[r * inner + k] * b[k * cols + q];
            c[cell + lane] = dot;
        }
    }
}
