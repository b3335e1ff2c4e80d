// `least` is next to INT_MIN, so its sum with `shift` does not fit an int.
__kernel void k(__global const int *in, __global int *out, int shift, int least) {
    const int i = get_global_id(0);
    out[i] = i - shift < least ? 1 : in[i];
}
