__kernel void pairs(__global const uint *a, __global uint *out, int n) {
    uint total = 0;
    for (int k = 0, j = 0; k < n; k++, j += 2)
        total += a[k + j];
    out[get_global_id(0)] = total;
}
