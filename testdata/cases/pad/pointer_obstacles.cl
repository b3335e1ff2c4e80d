// More uses that a gap would break.
__kernel void k(__global const int *in, __global int *out, __local int *moved) {
    __local int untyped[256], triples[256], hidden[256], odd_rows[32][6];
    int lid = get_local_id(0), at = (lid & 7) * 32;
    for (int i = lid; i < 256; i += 32)
        untyped[i] = triples[i] = hidden[i] = moved[i] = in[i];
    for (int c = 0; c < 6; c++)
        odd_rows[lid][c] = c;
    barrier(CLK_LOCAL_MEM_FENCE);
    __local void *raw = untyped;
    __local int *next = hidden + 1;
    int sum = untyped[at] + ((__local int *)raw)[40] + triples[at] + vload3(10, triples).z;
    sum += hidden[at] + moved[at] + vload4(0, &odd_rows[0][4]).w;
    moved += 5;
    {
        int hidden = 31;
        out[lid] = sum + next[hidden] + moved[30];
    }
}
