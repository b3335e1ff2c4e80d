// Strided copies, in and out, with one buffer; a gap between stores must stay untouched.
__kernel void k(__global const short *in, __global short *out, int pitch) {
    int i = get_global_id(0);
    out[2 * i] = in[i * pitch] - in[i * pitch + 1];
}
