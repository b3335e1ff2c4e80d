// The product would overflow on the trips that skip it.
// Rewritten by clopt: pack.
__kernel void k(__global const int *restrict in, __global int *restrict out)
{
    if ((size_t)&in[0] % 16 == 0 && (size_t)&out[0] % 16 == 0) {
        for (int j = 0; j < 16; j += 4) {
            int4 v = *(__global const int4 *)&in[j];
            *(__global int4 *)&out[j] =
                    convert_uint4(v) < 1000u ? as_int4(as_uint4(v) * as_uint4(v) + 1) : (int4)(0);
        }
    } else {
        for (int j = 0; j < 16; j++) {
            int v = in[j];
            out[j] = (uint)v < 1000u ? v * v + 1 : 0;
        }
    }
}
