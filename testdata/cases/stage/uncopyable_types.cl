// No asynchronous copy takes `bool`, and the size of `size_t` is the device's.
__kernel void k(__global const uchar *restrict bytes, __global bool *restrict flags,
                __global size_t *restrict sizes) {
    int i = get_global_id(0);
    flags[i] = bytes[i] > 100;
    sizes[i] = i;
}
