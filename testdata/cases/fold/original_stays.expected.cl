// The original kernel still passes the size of whatever group it runs in.
static int weighted(int size) { return size * get_local_id(0); }

__kernel void k(__global int *out) {
    out[get_global_id(0)] = weighted((int)get_local_size(0));
}

// Made by clopt from k (checksum b243499a). Launch k_opt with the same global size and a local
// size of (16, 1, 1).
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global int *out) {
    out[get_global_id(0)] = weighted(16);
}
