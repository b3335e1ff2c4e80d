// Loads that only seem to share a window, stores that only seem to interleave, and vectors that
// only seem to be aligned. `n` is 3.
__constant int table[36] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};

// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n, __global int *other,
                __local int *const line)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int lid = get_local_id(0) * 4;
    __global int *cell = out + i;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 in_loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 cell_stored = in_loaded + vload4(0, &other[i + 1]);
    if (is_aligned)
        *(__global int4 *)&cell[0] = cell_stored;
    else
        vstore4(cell_stored, 0, &cell[0]);
    short4 in_loaded2 = is_aligned ? *(__global const short4 *)&((__global const short *)in)[i]
                        : vload4(0, &((__global const short *)in)[i]);
    int4 cell_stored2 = convert_int4(in_loaded2) +
                        convert_int4(vload4(0, &((__global const short *)in)[i + 1]));
    if (is_aligned)
        *(__global int4 *)&cell[32] = cell_stored2;
    else
        vstore4(cell_stored2, 0, &cell[32]);
    __global const int *moving = in;
    int4 first = is_aligned ? *(__global const int4 *)&moving[i] : vload4(0, &moving[i]);
    moving += 5;
    int4 second = vload4(0, &moving[i + 1]);
    int4 cell_stored3 = first * 3 + second;
    if (is_aligned)
        *(__global int4 *)&cell[64] = cell_stored3;
    else
        vstore4(cell_stored3, 0, &cell[64]);

    int next = i;
    int divided = 4;
    int chosen = 0;
    next++;
    divided /= 4;
    if (n)
        chosen = 1;
    const bool one = 4;
    if (is_aligned)
        *(__global int4 *)&cell[96] = vload4(0, &in[next]);
    else
        vstore4(vload4(0, &in[next]), 0, &cell[96]);
    if (is_aligned)
        *(__global int4 *)&cell[128] = vload4(0, &in[i + 1]);
    else
        vstore4(vload4(0, &in[i + divided]), 0, &cell[128]);
    if (is_aligned)
        *(__global int4 *)&cell[160] = vload4(0, &in[i + chosen]);
    else
        vstore4(vload4(0, &in[i + chosen]), 0, &cell[160]);
    if (is_aligned)
        *(__global int4 *)&cell[192] = vload4(0, &in[i + (n < 0 ? 0 : 1)]);
    else
        vstore4(vload4(0, &in[i + (n < 0 ? 0 : 1)]), 0, &cell[192]);
    if (is_aligned)
        *(__global int4 *)&cell[224] = vload4(0, &in[i + one]);
    else
        vstore4(vload4(0, &in[i + one]), 0, &cell[224]);
    if (is_aligned)
        *(__global int4 *)&cell[256] = vload4(0, &in[i + 8 % (n + 2)]);
    else
        vstore4(vload4(0, &in[i + 8 % (n + 2)]), 0, &cell[256]);
    if (is_aligned)
        *(__global int4 *)&cell[288] = vload4(0, &in[i + 2]);
    else
        vstore4(vload4(0, &in[i + 2]), 0, &cell[288]);
    vstore4(vload4(0, &table[i]), 0, &line[lid]);
    if (is_aligned)
        *(__global int4 *)&cell[320] = vload4(0, &line[lid]);
    else
        vstore4(vload4(0, &line[lid]), 0, &cell[320]);

    int4 out_values = first + 1;
    out[2 * i + 512] = out_values.s0;
    out[2 * (i + 1) + 512] = out_values.s1;
    out[2 * (i + 2) + 512] = out_values.s2;
    out[2 * (i + 3) + 512] = out_values.s3;
    int4 other_values = second + 1;
    other[2 * i + 513] = other_values.s0;
    other[2 * (i + 1) + 513] = other_values.s1;
    other[2 * (i + 2) + 513] = other_values.s2;
    other[2 * (i + 3) + 513] = other_values.s3;
    vstore4((int4)(0), 0, &line[lid]);
    int4 out_values2 = first + 2;
    out[2 * i + 640] = out_values2.s0;
    out[2 * (i + 1) + 640] = out_values2.s1;
    out[2 * (i + 2) + 640] = out_values2.s2;
    out[2 * (i + 3) + 640] = out_values2.s3;
    int4 stored = (int4)(out[2 * i + 640], out[2 * (i + 1) + 640], out[2 * (i + 2) + 640],
                         out[2 * (i + 3) + 640]) + 1;
    out[2 * i + 641] = stored.s0;
    out[2 * (i + 1) + 641] = stored.s1;
    out[2 * (i + 2) + 641] = stored.s2;
    out[2 * (i + 3) + 641] = stored.s3;
    vstore4((int4)(1), 0, &line[lid]);
    short4 out_values3 = convert_short4(first + 3);
    ((__global short *)out)[2 * i + 1536] = out_values3.s0;
    ((__global short *)out)[2 * (i + 1) + 1536] = out_values3.s1;
    ((__global short *)out)[2 * (i + 2) + 1536] = out_values3.s2;
    ((__global short *)out)[2 * (i + 3) + 1536] = out_values3.s3;
    short4 out_values4 = convert_short4(second + 3);
    ((__global short *)out)[2 * i + 1537] = out_values4.s0;
    ((__global short *)out)[2 * (i + 1) + 1537] = out_values4.s1;
    ((__global short *)out)[2 * (i + 2) + 1537] = out_values4.s2;
    ((__global short *)out)[2 * (i + 3) + 1537] = out_values4.s3;
}
