// A host with narrower groups would get columns, which PoCL miscompiles: the rule must say so.
__kernel void k(__global const int *in, __global int *out, int trips) {
    __local int tile[16];
    const int id = get_local_id(1) * 4 + get_local_id(0);
    const int i = get_global_id(1) * 16 + get_global_id(0);
    tile[id] = in[i];
    out[i] += 1;
    for (int trip = 0; trip < trips; trip++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] += tile[(id + trip) % 16];
    }
}
