// Unsigned values that pass through zero between the lanes, in tests and in conversions.
__kernel void k(__global long *out, uint n, uint seed, int shift)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    uint i = first_x;
    uint y = get_global_id(1);
    uint before = i - 2;
    uint at = y * 64 + i;
    ulong4 extended = convert_ulong4(before + (uint4)(0, 1, 2, 3));
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && i + 3 + shift < n && i + shift <= i + 3 + shift &&
        (size_t)out % 32 == 0 && get_global_offset(0) % 4 == 0) {
        *(__global long4 *)&out[at] = convert_long4(extended + convert_ulong4(convert_long4(i +
                                                        seed + (uint4)(0, 1, 2, 3))));
        if (before + 3 < n && before <= before + 3)
            *(__global long4 *)&out[at + 512] = (long4)(1);
        else {
            for (int lane = 0; lane < 4; lane++)
                if (before + lane < n)
                    out[at + lane + 512] = 1;
        }
        *(__global long4 *)&out[at + 1024] = (long4)(3);
        int4 mask = convert_int4(y * 0x70000000u + i + (uint4)(0, 1, 2, 3)) > 0;
        if (all(mask)) {
            for (int j = 0; j < 2; j++)
                *(__global long4 *)&out[at + 1536] = *(__global long4 *)&out[at + 1536] + (j + 1);
        } else if (any(mask)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((int)(y * 0x70000000u + i + lane) > 0)
                    for (int j = 0; j < 2; j++)
                        out[at + lane + 1536] += j + 1;
        }
    } else {
        ulong extended_lanes[4];
        vstore4(extended, 0, extended_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            out[at + lane] = extended_lanes[lane] + (long)(i + lane + seed);
            if (before + lane < n)
                out[at + lane + 512] = 1;
            if (i + lane + shift >= n)
                out[at + lane + 1024] = 2;
            else
                out[at + lane + 1024] = 3;
            if ((int)(y * 0x70000000u + i + lane) > 0)
                for (int j = 0; j < 2; j++)
                    out[at + lane + 1536] += j + 1;
        }
    }
}
