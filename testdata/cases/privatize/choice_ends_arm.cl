// The choice is a branch, and the last of an arm that has a barrier.
__kernel void k(__global const uint *in, __global uint *out) {
    __local uint own[8], shared[8];
    const int id = get_local_id(0), i = get_global_id(0);
    own[id] = 0;
    shared[id] = in[i];
    if (in[get_group_id(0) + 64] & 16) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint other = shared[7 - id];
        out[i] = other;
        own[id] = id < 4 ? (uint)sqrt((float)(other & 255)) : other;
    }
    if (in[i] > out[i])
        out[i] = in[i];
    out[i + 64] = own[id];
}
