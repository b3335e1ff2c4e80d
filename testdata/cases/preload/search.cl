// The bound is generous: the loop relies on leaving early.
__kernel void find(__global const uint *a, __global int *out, int n) {
    int k;
    for (k = 0; k < n; k++)
        if (a[k] >= 2)
            break;
    out[get_global_id(0)] = k;
}
