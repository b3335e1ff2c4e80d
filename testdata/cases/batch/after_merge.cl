// The rule of a batch has no room for that of a merge.
__kernel void k(__global int *out, int at) { out[get_global_id(0)] += at; }
