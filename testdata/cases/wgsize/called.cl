// A kernel that is called, in a block too, runs in its caller's groups.
__kernel void inner(__global int *out) { out[get_global_id(0)] = get_local_size(0); }
__kernel void child(__global int *out) { out[get_global_id(0)] += get_local_size(0); }

__kernel void k(__global int *out) {
    void (^block)(void) = ^{ child(out); };
    inner(out);
    block();
}
