// Each array lacks one step of the proof.
typedef struct { int a, b; } Pair;
__kernel void k(__global const int *in, __global int *out) {
    __local int spilled[8][2], guessed[8][2], walked[16], hidden[16], counted[8];
    __local Pair parts[8];
    int lid = get_local_id(0), v = in[lid], sum = 0;
    __local int *walker = walked + 2 * lid, *slice = hidden + 2 * lid, *b = &parts[lid].b;
    spilled[lid][0] = v;
    guessed[lid][get_local_id(1)] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    walker[0] = v;
    parts[lid] = (Pair){v, 1};
    counted[lid + 0 * sum++] = v;
    {
        int hidden = 2;
        slice[0] = hidden;
    }
    walker++;
    out[lid] = sum + *b + guessed[lid][get_local_id(1)] + spilled[lid][v - in[lid]];
}
