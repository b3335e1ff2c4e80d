// The lanes vote on the test of `level`, and then take turns at a statement that uses the array.
// Rewritten by clopt: specialize, widen. Launch k with the global size divided by (4, 1, 1) and
// any local size that divides it; the old sizes must divide evenly.
__kernel void k(__global const float *in, __global float *out, float level) {
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    float4 own_level = level;
    int4 mask = own_level == 2.0f;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (all(mask)) {
        own_level = 2.0f;
        const int i = first_x;
        float parts[4][3];
        for (int j = 0; j < 3; j++) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                parts[lane][j] = j;
        }
        float own_level_lanes2[4];
        vstore4(own_level, 0, own_level_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            parts[lane][2] *= own_level_lanes2[lane];
        const float4 last = (float4)(parts[0][2], parts[1][2], parts[2][2], parts[3][2]);
        float own_level_lanes3[4];
        vstore4(own_level, 0, own_level_lanes3);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            if ((own_level_lanes3[lane] += 1.5f) > 1)
                out[2 * (i + lane) + 32] -= 1;
            out[2 * (i + lane) + 33] *= fmin(parts[lane][1], 100.0f);
        }
        own_level = vload4(0, own_level_lanes3);
        float4 in_loaded = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
        float4 out_stored = last + in_loaded;
        if (is_aligned)
            *(__global float4 *)&out[i] = out_stored;
        else
            vstore4(out_stored, 0, &out[i]);
    } else if (any(mask)) {
        float own_level_lanes[4];
        vstore4(own_level, 0, own_level_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (own_level_lanes[lane] == 2.0f) {
                own_level_lanes[lane] = 2.0f;
                const int i = first_x + lane;
                float parts[3];
                for (int j = 0; j < 3; j++)
                    parts[j] = j;
                parts[2] *= own_level_lanes[lane];
                const float last = parts[2];
                if ((own_level_lanes[lane] += 1.5f) > 1)
                    out[2 * i + 32] -= 1;
                out[2 * i + 33] *= fmin(parts[1], 100.0f);
                out[i] = last + in[i];
            } else {
                const int i = first_x + lane;
                float parts[3];
                for (int j = 0; j < 3; j++)
                    parts[j] = j;
                parts[2] *= own_level_lanes[lane];
                const float last = parts[2];
                if ((own_level_lanes[lane] += 1.5f) > 1)
                    out[2 * i + 32] -= 1;
                out[2 * i + 33] *= fmin(parts[1], 100.0f);
                out[i] = last + in[i];
            }
        own_level = vload4(0, own_level_lanes);
    } else {
        const int i = first_x;
        float parts[4][3];
        for (int j = 0; j < 3; j++) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                parts[lane][j] = j;
        }
        float own_level_lanes4[4];
        vstore4(own_level, 0, own_level_lanes4);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            parts[lane][2] *= own_level_lanes4[lane];
        const float4 last = (float4)(parts[0][2], parts[1][2], parts[2][2], parts[3][2]);
        float own_level_lanes5[4];
        vstore4(own_level, 0, own_level_lanes5);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            if ((own_level_lanes5[lane] += 1.5f) > 1)
                out[2 * (i + lane) + 32] -= 1;
            out[2 * (i + lane) + 33] *= fmin(parts[lane][1], 100.0f);
        }
        own_level = vload4(0, own_level_lanes5);
        float4 in_loaded2 = is_aligned ? *(__global const float4 *)&in[i] : vload4(0, &in[i]);
        float4 out_stored2 = last + in_loaded2;
        if (is_aligned)
            *(__global float4 *)&out[i] = out_stored2;
        else
            vstore4(out_stored2, 0, &out[i]);
    }
}
