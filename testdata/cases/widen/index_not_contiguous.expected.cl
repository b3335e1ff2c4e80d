// Reversed, strided, halved and wrapping indices are not four neighbouring elements.
__kernel void k(__global const int *a, __global int *out, int shift) {
    int i = get_global_id(0);
    uchar ring = i + shift;
    out[i] = a[63 - i] + 3 * a[2 * i] + 5 * a[i / 2] + 7 * a[ring] + 11 * a[(i + 1) % 64];
}

// Made by clopt from k (checksum 93dfce30). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out, int shift) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    uchar4 ring = convert_uchar4(i + shift + (int4)(0, 1, 2, 3));
    if ((i + 1) % 64 < 61 && ((size_t)out | (size_t)a) % 16 == 0 && get_global_offset(0) % 4 == 0) {
        int4 index = (i + (int4)(0, 1, 2, 3)) / 2;
        *(__global int4 *)&out[i] = (*(__global const int4 *)&a[63 - (i + 3)]).s3210 +
                                    3 * (int4)(a[2 * i], a[2 * (i + 1)], a[2 * (i + 2)],
                                               a[2 * (i + 3)]) +
                                    5 * (int4)(a[index.s0], a[index.s1], a[index.s2], a[index.s3]) +
                                    7 * (int4)(a[ring.s0], a[ring.s1], a[ring.s2], a[ring.s3]) +
                                    11 * vload4(0, &a[(i + 1) % 64]);
    } else {
        uchar ring_lanes[4];
        vstore4(ring, 0, ring_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            out[i + lane] = a[63 - (i + lane)] + 3 * a[2 * (i + lane)] + 5 * a[(i + lane) / 2] +
                            7 * a[ring_lanes[lane]] + 11 * a[(i + lane + 1) % 64];
    }
}
