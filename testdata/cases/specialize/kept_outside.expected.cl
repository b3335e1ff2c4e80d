// What exists once stays ahead of the test, and an argument that may not be assigned is left as it is.
struct Cell { int value; };

// Rewritten by clopt: specialize.
__kernel void k(__global int *out, const int n, float bias, int scale) {
    __constant int table[2] = {4, 5};
    static __global int base;
    const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST;
    __local struct Cell cells[8];
    if (n == 3 && bias == 0.0f && scale == 2) {
        struct Cell own = {*&n};
        cells[get_local_id(0)] = own;
        out[get_global_id(0)] = (float)(table[n & 1] + base + cells[get_local_id(0)].value * 2);
    } else {
        struct Cell own = {*&n};
        cells[get_local_id(0)] = own;
        out[get_global_id(0)] = table[n & 1] + base + cells[get_local_id(0)].value * scale + bias;
    }
}
