// With no keys, the size must come from the launch file.
__kernel void k(__global int *out) { out[get_global_id(0)] = 1; }
