// None of these kernels can run as part of one other work-group.
int own_id(void) { return get_global_id(0); }

__kernel void k(__global int *out, int at) { out[get_global_id(0)] = at + get_local_id(0); }
__kernel void through_helper(__global int *out, int at) { out[own_id()] = at; }
__kernel void any_dimension(__global int *out, int at) { out[get_global_id(at)] = at; }
__kernel void with_local(__local int *cell, int at) { cell[get_global_id(0)] = at; }
__kernel void with_image(__write_only image2d_t out, int at) { write_imagei(out, (int2)(at, 0), (int4)(1)); }
__kernel void with_table(__global int *out, int at) { __constant int table[2] = {1, 2}; out[0] = table[at]; }
__kernel void pointer_varies(__global int *at) { at[0] = 1; }
