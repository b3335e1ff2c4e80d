// Arguments are evaluated once, converted to the parameter types and copied, and the result is converted to the return type.
uchar blend(int v, short by) {
    v += by;
    return v * v;
}

__kernel void k(__global const float *a, __global int *out) {
    int i = get_global_id(0);
    int j = i, base = i;
    int blend_v = a[j++];
    blend_v += 3;
    int r = (uchar)(blend_v * blend_v);
    int blend_v2 = base;
    blend_v2 += 5;
    r += (uchar)(blend_v2 * blend_v2);
    out[i] = r + 1000 * j + 100000 * base;
}
