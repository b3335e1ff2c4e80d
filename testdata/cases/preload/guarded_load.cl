// The buffer ends where the test does.
__kernel void sum(__global const uint *a, __global uint *out, int n, int length) {
    uint total = 0;
    for (int k = 0; k < n; k++)
        if (k < length)
            total += a[k];
    out[get_global_id(0)] = total;
}
