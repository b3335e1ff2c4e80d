// With a barrier, one block may need what a later one computes.
__kernel void k(__global int *data) {
    int i = get_global_id(0), v = data[i ^ 15];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[i] = v;
}
