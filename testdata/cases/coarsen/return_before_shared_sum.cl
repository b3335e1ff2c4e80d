// `total` is the same for all that stay, but an item that has left never adds it up, and must not
// store it. PoCL takes no such return, so all or none of a group leave, and the text is the test.
__kernel void k(__global const int *in, __global int *out, __local int *line, int n)
{
    int i = get_global_id(0), lid = get_local_id(0);
    if (i >= n)
        return;
    int total = 1;
    for (int j = 0; j < 3; j++) {
        total += in[j] & 7;
        line[lid] = total + i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0)] = total + line[0];
}
