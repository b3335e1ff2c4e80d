// Gain and offset on 8-bit pixels, clipped by two branches.
// Rewritten by clopt: minmax, widen. Launch brighten with the global size divided by (16, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void brighten(__global const uchar* src, __global uchar* dst, int gain, int offset, int n)
{
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    if (i + 15 < n && ((size_t)src | get_global_offset(0) | (size_t)dst) % 16 == 0) {
        int16 v = ((convert_int16(*(__global const uchar16*)&src[i]) * gain) >> 8) + offset;
        v = clamp(v, (int16)(0), (int16)(255));
        *(__global uchar16*)&dst[i] = convert_uchar16(v);
    } else {
        for (int lane = 0; lane < 16; lane++) {
            if (i + lane >= n)
                continue;
            int v = ((src[i + lane] * gain) >> 8) + offset;
            v = clamp(v, 0, 255);
            dst[i + lane] = (uchar)v;
        }
    }
}
