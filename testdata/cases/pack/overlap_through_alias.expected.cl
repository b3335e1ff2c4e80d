// Each statement reads what the one before wrote when the two pointers are one buffer.
// Rewritten by clopt: pack.
__kernel void k(__global const int *a, __global int *out) {
    int at = get_global_id(0) * 8;
    if ((long)(get_global_offset(0) + get_global_size(0)) <= 268435456 &&
        ((size_t)a - (size_t)out) / 32 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)out - (size_t)a) / 32 >= get_global_offset(0) + get_global_size(0) &&
        (size_t)&a[at] % 16 == 0) {
        vstore4(*(__global const int4 *)&a[at] + 1, 0, &out[at + 1]);
    } else {
        out[at + 1] = a[at] + 1;
        out[at + 2] = a[at + 1] + 1;
        out[at + 3] = a[at + 2] + 1;
        out[at + 4] = a[at + 3] + 1;
    }
}
