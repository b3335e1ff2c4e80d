// A product that feeds a sum may be fused, so it stays in that sum, at the sum's width, even when it is uniform.
__kernel void k(__global const float *a, __global float *out, float u, float v) {
    int i = get_global_id(0);
    out[i] = u * v + a[i];
}

// Made by clopt from k (checksum b56332e4). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global float *out, float u, float v) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)out | (size_t)a) % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 a_loaded = is_aligned ? *(__global const float4 *)&a[i] : vload4(0, &a[i]);
    float4 out_stored = (float4)(u) * v + a_loaded;
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
