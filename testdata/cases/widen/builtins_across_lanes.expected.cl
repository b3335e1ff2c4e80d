// Built-ins that reduce a vector, sizeof and three-element vectors mean something else once work-items are merged.
__kernel void k(__global const float *a, __global const float3 *p, __global float *out) {
    int i = get_global_id(0);
    float x = a[i];
    float r = dot(x, 2.0f);
    if (any(as_int(x)))
        r = p[i].z;
    out[i] = r + sizeof(x);
}

// Made by clopt from k (checksum 679a5116). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global const float3 *p, __global float *out) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    float x[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        x[lane] = a[i + lane];
    float4 r = (float4)(dot(x[0], 2.0f), dot(x[1], 2.0f), dot(x[2], 2.0f), dot(x[3], 2.0f));
    float r_lanes[4];
    vstore4(r, 0, r_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        if (any(as_int(x[lane])))
            r_lanes[lane] = p[i + lane].z;
    r = vload4(0, r_lanes);
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    float4 out_stored = r + (float)sizeof(x[0]);
    if (is_aligned)
        *(__global float4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
