// Every item stores to a cell of its own, and yet reaches another's.
__kernel void k(__global const int *in, __global int *out) {
    __local int next[36], woven[40], rotating[8], rows[9][2], pointed[9], counter[8];
    volatile __local int watched[8];
    int lid = get_local_id(0), v = in[lid], sum = 0;
    __local int *row = rows[lid];
    next[lid * 4] = v;
    woven[lid] = v;
    rows[lid][0] = v;
    pointed[lid] = v;
    watched[lid] = v;
    counter[(sum++, lid)] = v;
    for (int turn = 0; turn < 2; turn++) {
        int at = (lid + turn) & 7;
        if (turn > 0)
            sum += rotating[at];
        barrier(CLK_LOCAL_MEM_FENCE);
        rotating[at] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid < 4)
        sum += next[lid * 4 + 4] + woven[lid + 4] + row[2] + (&pointed[lid])[1];
    out[lid] = sum + watched[lid];
}
