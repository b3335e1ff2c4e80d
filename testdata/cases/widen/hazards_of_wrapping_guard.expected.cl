// The same within a guard that wraps the kernel, under the old launch, whose size does not divide.
// `n` is 3, and `width` is 40.
// Rewritten by clopt: widen.
__kernel void k(__global const int *in, __global int *out, int n, int width)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    const int i = first_x;
    __global int *cell = out + i;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    int hidden[4];
    int *pointer[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        hidden[lane] = width;
        pointer[lane] = &hidden[lane];
    }
    if (first_x + 3 < end_x && i + 3 < width && i >= 9 && i + 3 + 0u < n - 4 - 1 &&
        (width - 30) > 3 && (i - 6) % (width - 30) < width - 33 &&
        ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0) {
        int limit = width;
        int4 loaded = vload4(0, &in[i + 226]);
        limit = 6;
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            *pointer[lane] = 9;
        {
            for (int lane = 0; lane < 4; lane++)
                if (i + lane < limit - 1)
                    (cell + lane)[0] += 1;
        }
        int4 mask = i + (int4)(0, 1, 2, 3) < vload4(0, hidden) - 1;
        if (all(mask)) {
            *(__global int4 *)&cell[32] = *(__global int4 *)&cell[32] + 1;
        } else if (any(mask)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (i + lane < hidden[lane] - 1)
                    (cell + lane)[32] += 1;
        }
        if (n < 0) {
            if (i + 3 < in[n * 1000] - 1)
                *(__global int4 *)&cell[64] =
                        *(__global int4 *)&cell[64] + (i + (int4)(0, 1, 2, 3)) / in[n * 2000];
            else {
                for (int lane = 0; lane < 4; lane++)
                    if (i + lane < in[n * 1000] - 1)
                        (cell + lane)[64] += (i + lane) / in[n * 2000];
            }
        }
        *(__global int4 *)&cell[96] = *(__global int4 *)&cell[96] + 1;
        *(__global int4 *)&cell[96] = *(__global int4 *)&cell[96] + 2;
        *(__global int4 *)&cell[96] = *(__global int4 *)&cell[96] + 4;
        int4 operand = *(__global int4 *)&cell[128];
        *(__global int4 *)&cell[128] = (int4)((int)(operand.s0 +
                                                    (loaded.s0 + get_global_size(0) +
                                                     (i - 6) / (width - 30) +
                                                     (i - 6) % (width - 30))),
                                              (int)(operand.s1 +
                                                    (loaded.s1 + get_global_size(0) +
                                                     (i + 1 - 6) / (width - 30) +
                                                     (i + 1 - 6) % (width - 30))),
                                              (int)(operand.s2 +
                                                    (loaded.s2 + get_global_size(0) +
                                                     (i + 2 - 6) / (width - 30) +
                                                     (i + 2 - 6) % (width - 30))),
                                              (int)(operand.s3 +
                                                    (loaded.s3 + get_global_size(0) +
                                                     (i + 3 - 6) / (width - 30) +
                                                     (i + 3 - 6) % (width - 30))));
        *(__global int4 *)&cell[160] = *(__global int4 *)&cell[160] + 0;
        *(__global int4 *)&cell[192] = *(__global int4 *)&cell[192] +
                                       (n < 0 ? *(__global const int4 *)&in[i + 1000] +
                                              vload4(0, &in[i + 1001])
                                        : *(__global const int4 *)&in[i]);
    } else {
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            int limit = width;
            if (first_x + lane >= end_x)
                continue;
            int loaded = in[i + lane + 226];
            if (i + lane < width) {
                limit = 6;
                *pointer[lane] = 9;
                if (i + lane < limit - 1)
                    (cell + lane)[0] += 1;
                if (i + lane < hidden[lane] - 1)
                    (cell + lane)[32] += 1;
                if (n < 0) {
                    if (i + lane < in[n * 1000] - 1)
                        (cell + lane)[64] += (i + lane) / in[n * 2000];
                }
                if (i + lane - 2u < width - 1u)
                    (cell + lane)[96] += 1;
                if (i + lane - 9u < width - 1u)
                    (cell + lane)[96] += 2;
                if (i + lane + 0u < n - 4 - 1)
                    (cell + lane)[96] += 4;
                (cell + lane)[128] += loaded + get_global_size(0) + (i + lane - 6) / (width - 30) +
                                      (i + lane - 6) % (width - 30);
                (cell + lane)[160] += i + lane < 2 ? in[i + lane + 254] + in[i + lane + 253] : 0;
                (cell + lane)[192] +=
                        n < 0 ? in[i + lane + 1000] + in[i + lane + 1001] : in[i + lane];
            }
        }
    }
}
