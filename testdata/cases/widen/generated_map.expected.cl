// The shape that array libraries generate: a base with a byte offset, and a strided loop.
// Rewritten by clopt: widen. Launch generated_map with the global size divided by (4, 1, 1) and
// any local size that divides it; the old sizes must divide evenly.
__kernel void generated_map(__global float *y_base, long y_offset, __global const float *x_base, long x_offset,
                            float a, long n)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    __global float *y = (__global float *)((__global char *)y_base + y_offset);
    __global const float *x = (__global const float *)((__global const char *)x_base + x_offset);
    int step = get_global_size(0) * 4;
    long i = first_x - get_global_offset(0);
    for (; i + 3 < n; i += step) {
        float4 operand = fabs(vload4(0, &x[i]));
        vstore4(a * vload4(0, &x[i]) +
                (float4)(sqrt(operand.s0), sqrt(operand.s1), sqrt(operand.s2), sqrt(operand.s3)),
                0, &y[i]);
    }
    for (int lane = 0; lane < 4; lane++)
        for (long i_rest = i + lane; i_rest < n; i_rest += step)
            y[i_rest] = a * x[i_rest] + sqrt(fabs(x[i_rest]));
}
