// In a last group that is smaller than the others, this is not the global id.
__kernel void k(__global int *out) {
    out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = 1;
}
