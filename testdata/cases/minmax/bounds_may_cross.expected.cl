// Two tests against run-time bounds are not a clamp when the low bound may exceed the high one.
__kernel void k(__global const int *a, __global int2 *out, int low, int high) {
    int i = get_global_id(0);
    int v = a[i];
    int chained = v < low ? low : min(v, high);
    v = min(v, high);
    v = max(v, low);
    out[i] = (int2)(chained, v);
}
