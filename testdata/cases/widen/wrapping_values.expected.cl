// Values that are no indices, and wrap around between two lanes, as the language allows them to.
// The ids run from 106000 to 106063.
// Launch k with the global size divided by (4, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global long *out, int seed, uint bits, long far, int low)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int i = first_x;
    __global long *cell = out + (first_x - get_global_offset(0));
    int4 from_size = convert_int4((uint)(first_x + seed) + (uint4)(0, 1, 2, 3));
    const bool is_aligned = (size_t)out % 32 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned) {
        *(__global long4 *)&cell[0] = convert_long4(from_size);
        *(__global long4 *)&cell[64] = convert_long4(convert_float4(from_size));
        *(__global long4 *)&cell[128] = convert_long4(from_size / 7 + (from_size >> 3));
        int4 from_unsigned = convert_int4(i + bits + (uint4)(0, 1, 2, 3));
        *(__global long4 *)&cell[192] = convert_long4(from_unsigned);
        int4 from_long = convert_int4(i + far + (long4)(0, 1, 2, 3));
        *(__global long4 *)&cell[256] = convert_long4(from_long);
        int4 added = i + (int4)(0, 1, 2, 3);
        added = convert_int4(convert_uint4(added) + bits);
        *(__global long4 *)&cell[320] = convert_long4(added);
        int4 shifted = (i + 57819 + (int4)(0, 1, 2, 3)) << 16;
        *(__global long4 *)&cell[384] = convert_long4(shifted);
        int4 product = mul24(i + 55040 + (int4)(0, 1, 2, 3), (int4)(40000));
        *(__global long4 *)&cell[448] = convert_long4(product);
        long4 hash = convert_long4((uint)i * 40503u + (uint4)(0, 40503, 81006, 121509));
        *(__global long4 *)&cell[512] = hash;
        short4 narrow = convert_short4(i + seed + (int4)(0, 1, 2, 3));
        *(__global long4 *)&cell[576] = convert_long4(narrow);
        int4 back = convert_int4((uint)(first_x * 3 + seed - 212042) + (uint4)(0, 3, 6, 9));
        *(__global long4 *)&cell[640] = convert_long4(back);
        uint before = i - low;
        int from_size_lanes[4];
        vstore4(from_size, 0, from_size_lanes);
        int from_unsigned_lanes[4];
        vstore4(from_unsigned, 0, from_unsigned_lanes);
        int from_long_lanes[4];
        vstore4(from_long, 0, from_long_lanes);
        int added_lanes[4];
        vstore4(added, 0, added_lanes);
        int shifted_lanes[4];
        vstore4(shifted, 0, shifted_lanes);
        int product_lanes[4];
        vstore4(product, 0, product_lanes);
        int back_lanes[4];
        vstore4(back, 0, back_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            for (int j = 0; j < (cell + lane)[768]; j++)
                (cell + lane)[832] += (long)from_size_lanes[lane] + from_unsigned_lanes[lane] +
                                      from_long_lanes[lane] + added_lanes[lane] +
                                      shifted_lanes[lane] + product_lanes[lane] + back_lanes[lane];
        *(__global long4 *)&cell[704] = convert_long4(convert_ulong4(before + (uint4)(0, 1, 2, 3)) /
                                                      (ulong)(low - 105981) +
                                                      convert_ulong4(before + (uint4)(0, 1, 2, 3)) %
                                                          (ulong)(low - 105981));
    } else {
        vstore4(convert_long4(from_size), 0, &cell[0]);
        vstore4(convert_long4(convert_float4(from_size)), 0, &cell[64]);
        vstore4(convert_long4(from_size / 7 + (from_size >> 3)), 0, &cell[128]);
        int4 from_unsigned = convert_int4(i + bits + (uint4)(0, 1, 2, 3));
        vstore4(convert_long4(from_unsigned), 0, &cell[192]);
        int4 from_long = convert_int4(i + far + (long4)(0, 1, 2, 3));
        vstore4(convert_long4(from_long), 0, &cell[256]);
        int4 added = i + (int4)(0, 1, 2, 3);
        added = convert_int4(convert_uint4(added) + bits);
        vstore4(convert_long4(added), 0, &cell[320]);
        int4 shifted = (i + 57819 + (int4)(0, 1, 2, 3)) << 16;
        vstore4(convert_long4(shifted), 0, &cell[384]);
        int4 product = mul24(i + 55040 + (int4)(0, 1, 2, 3), (int4)(40000));
        vstore4(convert_long4(product), 0, &cell[448]);
        long4 hash = convert_long4((uint)i * 40503u + (uint4)(0, 40503, 81006, 121509));
        vstore4(hash, 0, &cell[512]);
        short4 narrow = convert_short4(i + seed + (int4)(0, 1, 2, 3));
        vstore4(convert_long4(narrow), 0, &cell[576]);
        int4 back = convert_int4((uint)(first_x * 3 + seed - 212042) + (uint4)(0, 3, 6, 9));
        vstore4(convert_long4(back), 0, &cell[640]);
        uint before = i - low;
        int from_size_lanes[4];
        vstore4(from_size, 0, from_size_lanes);
        int from_unsigned_lanes[4];
        vstore4(from_unsigned, 0, from_unsigned_lanes);
        int from_long_lanes[4];
        vstore4(from_long, 0, from_long_lanes);
        int added_lanes[4];
        vstore4(added, 0, added_lanes);
        int shifted_lanes[4];
        vstore4(shifted, 0, shifted_lanes);
        int product_lanes[4];
        vstore4(product, 0, product_lanes);
        int back_lanes[4];
        vstore4(back, 0, back_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            for (int j = 0; j < (cell + lane)[768]; j++)
                (cell + lane)[832] += (long)from_size_lanes[lane] + from_unsigned_lanes[lane] +
                                      from_long_lanes[lane] + added_lanes[lane] +
                                      shifted_lanes[lane] + product_lanes[lane] + back_lanes[lane];
        vstore4(convert_long4(convert_ulong4(before + (uint4)(0, 1, 2, 3)) / (ulong)(low - 105981) +
                              convert_ulong4(before + (uint4)(0, 1, 2, 3)) % (ulong)(low - 105981)),
                0, &cell[704]);
    }
}
