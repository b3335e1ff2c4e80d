// The events of the copies could not be declared.
__kernel void k(__global const int *in, __global int *out) {
    typedef int event_t;
    int i = get_global_id(0);
    out[i] = in[i] + sizeof(event_t);
}
