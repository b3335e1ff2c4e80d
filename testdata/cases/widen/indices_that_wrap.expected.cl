// Each index wraps between neighbours, and a test keeps the items on one side from using it.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int seed, uint n) {
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    uint i = first_x;
    int s = first_x + seed;
    if ((long)s + 3 < (int)n && s >= 0 && i >= 2 && (size_t)out % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int4 sum = 0;
        sum += vload4(0, &in[s]);
        uint before = i - 2;
        __global const int *p = in + before;
        sum += vload4(0, p);
        size_t wide = before;
        if (wide + 3 < n)
            sum += 3 * vload4(0, &in[wide]);
        else {
            int sum_lanes[4];
            vstore4(sum, 0, sum_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (wide + lane < n)
                    sum_lanes[lane] += 3 * in[wide + lane];
            sum = vload4(0, sum_lanes);
        }
        int4 shifted = ((int)i + (int4)(0, 1, 2, 3)) << 30;
        int shifted_lanes[4];
        vstore4(shifted, 0, shifted_lanes);
        int sum_lanes2[4];
        vstore4(sum, 0, sum_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (shifted_lanes[lane] >= 0 && shifted_lanes[lane] < (int)n)
                sum_lanes2[lane] += 5 * in[shifted_lanes[lane]];
        sum = vload4(0, sum_lanes2);
        *(__global int4 *)&out[i] = sum;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            int sum = 0;
            if ((int)((uint)s + lane) < (int)n && (int)((uint)s + lane) >= 0)
                sum += in[(int)((uint)s + lane)];
            if ((int)((uint)s + lane) < 0)
                sum += 1000;
            uint before = i + lane - 2;
            __global const int *p = in + before;
            if (i + lane >= 2)
                sum += *p;
            size_t wide = before;
            if (wide < n)
                sum += 3 * in[wide];
            int shifted = (int)(i + lane) << 30;
            if (shifted >= 0 && shifted < (int)n)
                sum += 5 * in[shifted];
            out[i + lane] = sum;
        }
    }
}
