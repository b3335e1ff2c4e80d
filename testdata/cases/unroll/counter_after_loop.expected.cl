// A counter declared outside the loop ends at the first value that fails the test, also after zero trips.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0;
    s += a[i + 1];
    s += a[i + 5];
    s += a[i + 9];
    out[i] = s + 713000;
}
