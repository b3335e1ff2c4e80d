// Negative counter values need parentheses, and the copies of an unbraced loop all stay under its if.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
    if (i >= 2) {
        s = 2 + a[i - 2] * 2;
        s = s*2 + 1 + a[i - 1];
        s = s*2;
        s = s*2-1 - a[i+1];
    }
    out[i] = s;
}
