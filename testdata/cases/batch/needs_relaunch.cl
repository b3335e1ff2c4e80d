// The host must ask for the new kernel.
__kernel void k(__global int *out, int at) { out[get_global_id(0)] += at; }
