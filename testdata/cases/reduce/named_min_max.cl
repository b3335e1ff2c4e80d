// The parameters hide two built-ins that the new code would like to call.
__kernel void k(__global const int *restrict data, __global int *bins, int min, int max) {
    int value = data[get_global_id(0) * 4 + get_global_id(1)];
    if (value >= min && value < max)
        atomic_max(&bins[value % 4], value + 20);
}
