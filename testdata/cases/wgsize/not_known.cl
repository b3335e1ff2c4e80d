// A size that is not known stays a query.
__attribute__((reqd_work_group_size(8, 1, 1)))
__kernel void k(__global int *out, int dimension) {
    out[get_global_id(0)] = get_local_size(dimension);
}

__attribute__((reqd_work_group_size(sizeof(size_t), 1, 1)))
__kernel void by_device(__global int *out) { out[0] = get_local_size(0); }

__kernel void unlisted(__global int *out) { out[0] = get_local_size(0); }
