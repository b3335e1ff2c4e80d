// Arrays whose lengths or types come from a typedef or from another variable. `n` is 3.
typedef int Triple[3];

// Rewritten by clopt: widen, coarsen. Launch k with the global size divided by (4, 1, 1) and any
// local size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int2 rows[2][2][3];
    int value[2][2];
    int2 bytes[2][4];
    int2 pair[2][2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        #pragma unroll
        for (int lane = 0; lane < 2; lane++)
            value[item_x][lane] = in[i + item_x * 2 + lane];
        int2 pair_start[2] = {vload2(0, value[item_x]), i + item_x * 2 + (int2)(0, 1)};
        for (int element = 0; element < 2; element++)
            pair[item_x][element] = pair_start[element];
    }
    for (int j = 0; j < n; j++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            rows[item_x][0][j] = vload2(0, value[item_x]) + j;
            rows[item_x][1][j] = i + item_x * 2 - j + (int2)(0, 1);
            bytes[item_x][j] = i + item_x * 2 + (int2)(0, 1);
        }
    }
    const bool is_aligned = (size_t)out % 8 == 0 && get_global_offset(0) % 2 == 0;
    for (int j = 0; j < n; j++) {
        int2 out_value[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            int2 out_loaded = is_aligned ? *(__global int2 *)&out[i + item_x * 2]
                              : vload2(0, &out[i + item_x * 2]);
            out_value[item_x] = out_loaded +
                                (rows[item_x][0][j] * 3 + rows[item_x][1][j] + bytes[item_x][j] +
                                 pair[item_x][j & 1]);
        }
        if (is_aligned) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                *(__global int2 *)&out[i + item_x * 2] = out_value[item_x];
        } else {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                vstore2(out_value[item_x], 0, &out[i + item_x * 2]);
        }
    }
    int measured[2][2][4];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        #pragma unroll
        for (int lane = 0; lane < 2; lane++)
            measured[item_x][lane][n] = value[item_x][lane];
    }
    for (int j = 0; j < n; j++) {
        int2 operand[2];
        if (is_aligned) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                operand[item_x] = *(__global int2 *)&out[i + item_x * 2 + 32];
        } else {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                operand[item_x] = vload2(0, &out[i + item_x * 2 + 32]);
        }
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            int2 out_stored = (int2)((int)(operand[item_x].s0 +
                                           (sizeof(measured[item_x][0]) + measured[item_x][0][n])),
                                     (int)(operand[item_x].s1 +
                                           (sizeof(measured[item_x][1]) + measured[item_x][1][n])));
            if (is_aligned)
                *(__global int2 *)&out[i + item_x * 2 + 32] = out_stored;
            else
                vstore2(out_stored, 0, &out[i + item_x * 2 + 32]);
        }
    }
}
