// A barrier at the end would have PoCL add one to the `else`, before its test.
__kernel void k(__global const uint *in, __global uint *out) {
    const int id = get_local_id(0), i = get_global_id(0);
    const uint flags = in[get_group_id(0) + 64], value = in[i] < 90000 ? in[i] : 90000;
    if (flags & 16) {
        if (flags & 2048)
            return;
        barrier(CLK_LOCAL_MEM_FENCE);
    } else if (id & 1) {
        out[i] = value;
    }
    out[i + 64] = 2;
    if (id < 4)
        out[i + 128] = 1;
}
