// Loads that must not share a window, and stores that must not be joined. `n` is 2.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *io, __global int *out, int n,
                __global const int *moving)
{
    __global const int *own_moving = moving;
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int same = n;
    int4 sum = (int4)(io[2 * i], io[2 * (i + 1)], io[2 * (i + 2)], io[2 * (i + 3)]);
    {
        typedef int kept;
        int4 io_values = sum + 1;
        io[2 * i + 1] = io_values.s0;
        io[2 * (i + 1) + 1] = io_values.s1;
        io[2 * (i + 2) + 1] = io_values.s2;
        io[2 * (i + 3) + 1] = io_values.s3;
        sum += (int4)(io[2 * i + 1], io[2 * (i + 1) + 1], io[2 * (i + 2) + 1], io[2 * (i + 3) + 1]);
    }
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned)
        *(__global int4 *)&out[i] = sum;
    else
        vstore4(sum, 0, &out[i]);
    int4 out_stored = convert_int4(convert_uint4((int4)(in[2 * i], in[2 * (i + 1)], in[2 * (i + 2)],
                                                        in[2 * (i + 3)])) +
                                   ((uint4)(((__global const uint *)in)[2 * i + 1],
                                            ((__global const uint *)in)[2 * (i + 1) + 1],
                                            ((__global const uint *)in)[2 * (i + 2) + 1],
                                            ((__global const uint *)in)[2 * (i + 3) + 1]) >> 1));
    if (is_aligned)
        *(__global int4 *)&out[i + 64] = out_stored;
    else
        vstore4(out_stored, 0, &out[i + 64]);
    int moved = n;
    sum = (int4)(in[2 * i + moved / 2], in[2 * (i + 1) + moved / 2], in[2 * (i + 2) + moved / 2],
                 in[2 * (i + 3) + moved / 2]);
    moved += 4;
    int4 out_stored2 = sum + (int4)(in[2 * i + moved / 2 + 1], in[2 * (i + 1) + moved / 2 + 1],
                                    in[2 * (i + 2) + moved / 2 + 1],
                                    in[2 * (i + 3) + moved / 2 + 1]);
    if (is_aligned)
        *(__global int4 *)&out[i + 96] = out_stored2;
    else
        vstore4(out_stored2, 0, &out[i + 96]);
    {
        typedef int kept;
        const int start = 2 * i + n;
        sum = (int4)(in[start], in[start + 2], in[start + 4], in[start + 6]) -
              (int4)(in[start + 1], in[start + 2 + 1], in[start + 4 + 1], in[start + 6 + 1]);
    }
    if (is_aligned)
        *(__global int4 *)&out[i + 128] = sum;
    else
        vstore4(sum, 0, &out[i + 128]);
    sum = (int4)(own_moving[2 * i], own_moving[2 * (i + 1)], own_moving[2 * (i + 2)],
                 own_moving[2 * (i + 3)]);
    own_moving += 8;
    int4 out_stored3 = sum - (int4)(own_moving[2 * i + 1], own_moving[2 * (i + 1) + 1],
                                    own_moving[2 * (i + 2) + 1], own_moving[2 * (i + 3) + 1]);
    if (is_aligned)
        *(__global int4 *)&out[i + 160] = out_stored3;
    else
        vstore4(out_stored3, 0, &out[i + 160]);

    float4 out_values = convert_float4(sum + 1);
    ((__global float *)out)[2 * i + 192] = out_values.s0;
    ((__global float *)out)[2 * (i + 1) + 192] = out_values.s1;
    ((__global float *)out)[2 * (i + 2) + 192] = out_values.s2;
    ((__global float *)out)[2 * (i + 3) + 192] = out_values.s3;
    int4 out_values2 = sum + 2;
    out[2 * i + 193] = out_values2.s0;
    out[2 * (i + 1) + 193] = out_values2.s1;
    out[2 * (i + 2) + 193] = out_values2.s2;
    out[2 * (i + 3) + 193] = out_values2.s3;
    if (n) {
        int4 out_values3 = sum + 3;
        out[2 * i + n + 256] = out_values3.s0;
        out[2 * (i + 1) + n + 256] = out_values3.s1;
        out[2 * (i + 2) + n + 256] = out_values3.s2;
        out[2 * (i + 3) + n + 256] = out_values3.s3;
        const int n = 7;
        int4 out_values4 = sum + n;
        out[2 * i + same + 257] = out_values4.s0;
        out[2 * (i + 1) + same + 257] = out_values4.s1;
        out[2 * (i + 2) + same + 257] = out_values4.s2;
        out[2 * (i + 3) + same + 257] = out_values4.s3;
    }
}
