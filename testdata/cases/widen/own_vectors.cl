// An element-wise float4 kernel becomes a float16 one, with swizzles, splats and scalar factors.
__kernel void k(__global const float4 *in, __global const float *gain, __global float4 *out,
                __global int2 *pairs, __global float3 *points)
{
    int i = get_global_id(0);
    const float4 limit = in[0];
    float4 v = in[i] * gain[i];
    v.xy = v.wz;
    v.w -= gain[i];
    v = v > limit ? limit : fmin(v, gain[i]);
    if (v.x < 0)
        v = -v;
    out[i] = gain[i] > 0 ? v : (float4)(v.y, 1, v.zw) / length(limit);
    pairs[i] = (pairs[i].yx << 1) + !pairs[i] + convert_int2(v.lo) + (int2)(i);
    float3 point = points[i];
    point.y += v.x;
    points[i].xyz = point;
}
