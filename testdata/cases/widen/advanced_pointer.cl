// The pointers and the index get their ids after they are declared.
__kernel void k(__global const int *in, __global int *out, int pitch, int base) {
    int x = get_global_id(0), y = get_global_id(1);
    int at = base;
    at += x;
    out += y * pitch;
    out += x;
    *out = in[y * pitch + at];
}
