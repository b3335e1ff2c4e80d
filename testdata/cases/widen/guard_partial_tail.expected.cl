// With a length that is no multiple of four, the last elements are written and the ones after them are not.
__kernel void k(__global const float *a, __global const float *b, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n)
        out[i] = a[i] + b[i];
}

// Made by clopt from k (checksum 6919d619). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global const float *b, __global float *out, int n) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (i + 3 < n && ((size_t)out | (size_t)a | (size_t)b) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        *(__global float4 *)&out[i] =
                *(__global const float4 *)&a[i] + *(__global const float4 *)&b[i];
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (i + lane < n)
                out[i + lane] = a[i + lane] + b[i + lane];
    }
}
