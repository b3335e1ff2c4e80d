// Each array lacks one step of the proof.
typedef struct { int a, b; } Pair;
__kernel void k(__global const int *in, __global int *out) {
    __local int never[8], guessed[8], walked[16], hidden[16], counted[8];
    __local Pair parts[8];
    int lid = get_local_id(0), v = in[lid], sum = 0;
    __local int *walker = walked + 2 * lid, *slice = hidden + 2 * lid, *b = &parts[lid].b;
    for (int k = 0; k < 0; k++)
        never[lid] = v;
    if (v > 0)
        guessed[lid] = v;
    walker[0] = v;
    parts[lid] = (Pair){v, 1};
    counted[lid + 0 * sum++] = v;
    {
        int hidden = 2;
        slice[0] = hidden;
    }
    walker++;
    out[lid] = sum + *b + (v > 0 ? guessed[lid] : 0);
}
