// The original kernel still passes the size of whatever group it runs in.
static int weighted(int size) { return size * get_local_id(0); }

__kernel void k(__global int *out) {
    out[get_global_id(0)] = weighted((int)get_local_size(0));
}
