// The sum is unsigned, so the counter wraps around where `j += 40000` would overflow.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    uint sum = 0;
    for (int j = 0; j < n; j += 40000u)
        sum += in[(j >> 20) & 63];
    out[get_global_id(0)] = sum;
}
