// The buffers may be one, so the first store must stay ahead of the load and of the last store.
__kernel void k(__global int *first, __global const int *second, __global int *third) {
    int i = get_global_id(0);
    first[i] = i;
    third[i] = second[i] + 7;
}
