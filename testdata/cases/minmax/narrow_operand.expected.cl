// A uchar compared with an int works in int, and the built-in needs two arguments of one type.
__kernel void k(__global const uchar *a, __global int *out, int cap) {
    int i = get_global_id(0);
    uchar v = a[i];
    int low = min((int)v, 200);
    int high = min((int)v, cap);
    out[i] = low + 1000 * high;
}
