// The attribute would make other group sizes fail.
__kernel void k(__global int *out) {
    out[get_global_id(0)] = get_local_size(0);
}
