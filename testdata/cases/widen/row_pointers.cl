// The pointers and the long index come from 32-bit offsets, and all items access them.
__kernel void k(__global const uchar *src, __global float *dst, __global int *marks, int step,
                int offset, uint pitch, int cols) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= cols)
        return;
    __global const float *from = (__global const float *)(src + mad24(y, step, mad24(x, 4, offset)));
    size_t at = (uint)y * pitch + (uint)x;
    dst[at] = *from;
    marks[at + 4] = x;
}
