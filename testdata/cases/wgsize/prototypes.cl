// A definition inherits what its prototype says, and no rewrite may contradict that.
__kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k(__global int *out);
__kernel __attribute__((reqd_work_group_size(8, 1, 1))) void repeated(__global int *out);
__kernel void unmarked(__global int *out);
int odd(int v) __attribute__((noinline));

int odd(int v) { return 2 * v + 1; }

__kernel void k(__global int *out) { out[get_global_id(0)] = odd(get_local_id(0)); }

__kernel __attribute__((reqd_work_group_size(8, 1, 1))) void repeated(__global int *out) {
    out[get_global_id(0)] = get_local_id(0);
}

void unmarked(__global int *out) { out[get_global_id(0)] = get_local_id(0); }
