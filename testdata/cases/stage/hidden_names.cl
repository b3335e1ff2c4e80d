// A place in a buffer cannot be written with a name that is hidden where the access stands.
__kernel void k(__global const int *in, __global const int *other, __global int *out, int first) {
    int i = get_global_id(0), start = first, sum = 0;
    for (int t = first; t < first + 3; t++) {
        int first = in[i + 40] & 7;
        sum += first * other[i + t];
    }
    for (int t = first; t < first + 3; t++) {
        int start = in[i + 40] & 3;
        sum += start * in[i + t];
    }
    out[i] = sum + start;
}
