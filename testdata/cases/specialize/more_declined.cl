// No test could tell these values apart from others, or the kernel cannot be copied.
enum Mode { PLAIN, FANCY };
struct Cell { char value; };
__constant int width = 2;

__kernel void k(__global float *out, float gain, int n) { out[get_global_id(0)] = gain * n; }
__kernel void by_enum(__global int *out, enum Mode n) { out[0] = n; }
__kernel void own_tag(__global int *out, int n) { struct Cell { int value; }; __local struct Cell c; c.value = n; }
__kernel void outer_tag(__global int *out, int n) { out[0] = sizeof(struct Cell); __local struct Cell { int value; } c; c.value = n; }
__kernel void outer_name(__global int *out, int n) { out[0] = width; __local int width; width = n; }
__kernel void mixed(__global int *out, int n) { out[0] = 1; __local int cell, *p = &cell; *p = n; }
__kernel void counting(__global int *out, int n) { if (out[0]) { static __global int calls; calls += n; } }
__kernel void only_local(int n) { __local int cells[sizeof n]; }
