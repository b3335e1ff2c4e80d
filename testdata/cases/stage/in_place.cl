// One buffer is both read and written, by vectors.
__kernel void k(__global int *data, __global const int *other) {
    int i = get_global_id(0);
    data[i] += other[i] * 3;
}
