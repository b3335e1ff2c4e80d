// LLVM knows that all work-items enter the outer loop, though both its ends differ between them.
__kernel void k(__global const uint *in, __global uint *out) {
    __local uint t[8];
    const uint l = get_local_id(0), g = get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = 0;
    for (uint q = l / 4 * 4; q <= l; q++)
        for (int i = 0; i < 40; i++)
            if (in[g + i + q] > 500)
                for (int j = 0; j < 2; j++)
                    s = s * 3 + t[j];
    out[g] = s;
}
