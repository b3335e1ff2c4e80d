// The counter is not all that changes in the addresses.
__kernel void walk(__global const uint *a, __global uint *out, int n) {
    uint total = 0;
    for (int k = 0; k < n; k++) {
        total += a[k];
        a += 2;
    }
    out[get_global_id(0)] = total;
}
