// An unsigned bound below the unroll factor must not wrap when the main loop's limit is computed.
// Rewritten by clopt: unroll.
__kernel void k(__global const uint *a, __global uint *out) {
    uint i = get_global_id(0);
    uint n = i % 10, h = 1;
    uint j = 0;
    for (; j < (n & -4); j += 4) {
        h = h * 31u + a[i + j];
        h = h * 31u + a[i + (j + 1)];
        h = h * 31u + a[i + (j + 2)];
        h = h * 31u + a[i + (j + 3)];
    }
    for (; j < n; j++)
        h = h * 31u + a[i + j];
    out[i] = h;
}
