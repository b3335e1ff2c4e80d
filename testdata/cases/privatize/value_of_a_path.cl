// In a private variable, PoCL would take `own` for the same in the whole group.
__kernel void k(__global const uint *in, __global uint *out) {
    __local uint own[8], shared[8];
    const int id = get_local_id(0), i = get_global_id(0);
    own[id] = 0;
    switch (in[64] % 7) {
    default:
        if (id & 1)
            break;
        own[id] = 1;
    case 2:
        own[id] += 2;
    }
    shared[id] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = own[id] + shared[7 - id];
}
