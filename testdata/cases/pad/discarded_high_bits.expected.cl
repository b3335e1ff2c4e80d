// A stride of 33 would keep the bit that a stride of 32 discards.
__kernel void k(__global int *out, __global const int *in, int n)
{
    __local int t[1024 + 32];
    uint l = get_local_id(0);
    for (int j = 0; j < n; j++)
        t[l * 32 + j + ((l * 32 + j) >> 5)] = in[j * 32 + l];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint tagged = l + 0x80000000u;
    out[l] = t[tagged * 32 + 5 + ((tagged * 32 + 5) >> 5)]; // the product wraps to l * 32
}
