// From OpenCL 2.0 on, the last group may be smaller: it has neither the required size, nor a
// local size from which the global id could be rebuilt.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k(__global int *out) {
    out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = 1;
}
