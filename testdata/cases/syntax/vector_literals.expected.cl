// Vector literals, splats and swizzles are not casts of a comma expression.
__kernel void k(__global const int4 *a, __global int4 *out)
{
    int i = get_global_id(0);
    int4 v = a[i];
    int t;
    int4 listed = (int4)(v.w, v.xy, 7);
    int4 splat = (int4)((t = v.x, t + 1));
    int16 all = (int16)(listed, splat, v.wzyx, (int4)i);
    all.sAb = all.S01;
    all.odd.lo.x += ((int2)(3, 4)).y + vec_step(int3);
    out[i] = all.lo.even + all.hi.lo - all.s159d;
}
