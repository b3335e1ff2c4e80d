// With partial=0, private values are stored as a vector, but not lanes that are loaded one by one.
// Rewritten by clopt: pack.
__kernel void k(__global const int *restrict in, __global int *restrict out, int pitch) {
    int i = get_global_id(0);
    int a = in[i], b = in[i + pitch], c = in[i + 2 * pitch], d = in[i + 3 * pitch];
    if ((size_t)&out[8 * i] % 16 == 0) {
        *(__global int4 *)&out[8 * i] = (int4)(a, b, c, d);
    } else {
        out[8 * i] = a;
        out[8 * i + 1] = b;
        out[8 * i + 2] = c;
        out[8 * i + 3] = d;
    }
    out[8 * i + 4] = in[a & 7];
    out[8 * i + 5] = in[b & 7];
    out[8 * i + 6] = in[c & 7];
    out[8 * i + 7] = in[d & 7];
}
