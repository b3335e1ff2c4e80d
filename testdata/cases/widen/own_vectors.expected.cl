// An element-wise float4 kernel becomes a float16 one, with swizzles, splats and scalar factors.
// Rewritten by clopt: widen.
__kernel void k(__global const float4 *in, __global const float *gain, __global float4 *out,
                __global int2 *pairs, __global float3 *points)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && ((size_t)in | (size_t)out) % 64 == 0 && (size_t)pairs % 32 == 0 &&
        (size_t)gain % 16 == 0 && get_global_offset(0) % 4 == 0) {
        const float4 limit = in[0];
        float16 v = *(__global const float16 *)&in[i] *
                    (*(__global const float4 *)&gain[i]).s0000111122223333;
        v.s014589cd = v.s3276bafe;
        v.s37bf -= *(__global const float4 *)&gain[i];
        v = v > limit.s0123012301230123 ? limit.s0123012301230123
            : fmin(v, (*(__global const float4 *)&gain[i]).s0000111122223333);
        v = (v.s048c < 0).s0000111122223333 ? -v : v;
        *(__global float16 *)&out[i] = (*(__global const float4 *)&gain[i] > 0).s0000111122223333
                                       ? v : (float16)((float4)(v.s0123.y, 1, v.s0123.zw),
                                                       (float4)(v.s4567.y, 1, v.s4567.zw),
                                                       (float4)(v.s89ab.y, 1, v.s89ab.zw),
                                                       (float4)(v.scdef.y, 1, v.scdef.zw)) /
                                           length(limit);
        *(__global int8 *)&pairs[i] = ((int8)(pairs[i].yx, pairs[i + 1].yx, pairs[i + 2].yx,
                                              pairs[i + 3].yx) << 1) +
                                      !*(__global int8 *)&pairs[i] + convert_int8(v.s014589cd) +
                                      (i + (int4)(0, 1, 2, 3)).s00112233;
        float4 v_lanes[4];
        vstore16(v, 0, (float *)v_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            float3 point = points[i + lane];
            point.y += v_lanes[lane].x;
            points[i + lane].xyz = point;
        }
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            const float4 limit = in[0];
            float4 v = in[i + lane] * gain[i + lane];
            v.xy = v.wz;
            v.w -= gain[i + lane];
            v = v > limit ? limit : fmin(v, gain[i + lane]);
            if (v.x < 0)
                v = -v;
            out[i + lane] = gain[i + lane] > 0 ? v : (float4)(v.y, 1, v.zw) / length(limit);
            pairs[i + lane] = (pairs[i + lane].yx << 1) + !pairs[i + lane] + convert_int2(v.lo) +
                              (int2)(i + lane);
            float3 point = points[i + lane];
            point.y += v.x;
            points[i + lane].xyz = point;
        }
    }
}
