// PoCL misses the store through p. Once x starts as a constant, it would take y for uniform.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[64];
    const int l = get_local_id(0), g = get_global_id(0);
    float w = 0.0f;
    for (int j = 0; j < 4; j++)
        w += 0.25f;
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[15 - l];
    uint x = s * (uint)(w - 1), z = x;
    uint *p[3];
    p[0] = &x; p[1] = p[2] = &z;
    *p[l % 3] = s;
    uint y = x + 3 * z;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] = y;
}
