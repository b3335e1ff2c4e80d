// `back` is -3 as an unsigned number, so the first index is right only in 32 bits. `mask` equals
// `shift` only in 32 bits, so it cannot stand for it in the second.
__kernel void k(__global const int *in, __global const int *other, __global int *out, uint back,
                int shift) {
    uint mask = shift;
    uint i = get_global_id(0);
    out[i] = in[i + 8 + back] + (other[get_global_id(0) + 8 + shift] ^ mask);
}
