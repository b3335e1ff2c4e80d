// `least` is next to INT_MIN, so its sum with `shift` does not fit an int.
// Rewritten by clopt: interior.
__kernel void k(__global const int *in, __global int *out, int shift, int least) {
    const int i = get_global_id(0);
    if (i < (long)least + shift) {
        out[i] = 1;
    } else {
        out[i] = i - shift < least ? 1 : in[i];
    }
}
