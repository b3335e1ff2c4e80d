// A long or size_t compared with an int works in the wide type.
__kernel void k(__global const long *a, __global long *out, int floor_at, int last) {
    size_t i = get_global_id(0);
    size_t at = min(i, (size_t)last);
    long v = a[at];
    out[i] = max(v, (long)floor_at);
}
