// A zero could be of either sign, and a value must be one that the argument can hold.
__kernel void k(__global float *out, float scale, uchar level, int unused) {
    out[get_global_id(0)] = scale * level;
}
