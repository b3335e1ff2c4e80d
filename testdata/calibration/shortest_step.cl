// One step of all-pairs shortest paths, into a second matrix.
__kernel void shortest_step(__global const uint *before, __global uint *after, uint n, uint k)
{
    int x = get_global_id(0), y = get_global_id(1);
    uint direct = before[y * n + x];
    uint through = before[y * n + k] + before[k * n + x];
    if (through < direct)
        after[y * n + x] = through;
}
