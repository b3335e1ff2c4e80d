// State that a copy would not share, and local memory that only a called kernel shows.
__kernel void counting(__global int *out) { __local int count; out[0] = atomic_xchg(&count, 1); }

__kernel void k(__global int *out, int at) { static __global int base; out[get_global_id(0)] = base + at; }
__kernel void calling(__global int *out, int at) { counting(out + at); }
__kernel void image_varies(__read_only image2d_t at) {}
__kernel void nothing_varies(int other) {}
