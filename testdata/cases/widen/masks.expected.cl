// Nested branches and loops that the lanes disagree on, with nothing that an idle lane must not do.
// Rewritten by clopt: widen.
__kernel void k(__global const int *in, __global int *out, int limit)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && ((size_t)in | (size_t)out) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int4 v = *(__global const int4 *)&in[i];
        int4 steps = 0;
        int4 last = -1;
        int4 n = 0;
        int4 kept[3] = {v, (int4)(1)};
        int4 mask = v > 20;
        if (any(mask)) {
            int4 half_v = v / 2;
            int4 mask2 = mask & ((half_v & 1) != 0);
            v = mask2 ? half_v : v;
            int4 mask3 = mask & ~mask2;
            if (any(mask3)) {
                if (limit > 3)
                    kept[limit & 1] = mask3 ? as_int4(as_uint4(kept[limit & 1]) + in[limit])
                                      : kept[limit & 1];
            }
            for (int j = 0; j < 3; j++)
                kept[j] = mask ? as_int4(as_uint4(kept[j]) + j) : kept[j];
        }
        v = ~mask ? as_int4(-as_uint4(v)) : v;
        {
            n = 0;
            int4 active = -1;
            for (; any(active &= n < limit);) {
                kept[2] = (active & (v != n)) ? kept[2] ^ as_int4(as_uint4(v) + as_uint4(n))
                          : kept[2];
                n = active ? as_int4(as_uint4(n) + 1) : n;
                steps = active ? as_int4(as_uint4(steps) + 2) : steps;
            }
        }
        {
            n = 0;
            int4 active2 = -1;
            for (; any(active2 &= n < limit && v != 1);) {
                int4 leaving = active2 & (v % 11 == 0);
                last = leaving ? n : last;
                active2 &= ~leaving;
                if (!any(active2))
                    break;
                v = active2 ? ((v & 1) != 0 ? as_int4(3 * as_uint4(v) + 1) : v / 2) : v;
                n = active2 ? as_int4(as_uint4(n) + 1) : n;
            }
        }
        int steps_lanes[4];
        vstore4(steps, 0, steps_lanes);
        int v_lanes[4];
        vstore4(v, 0, v_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            do
                steps_lanes[lane] += v_lanes[lane] >>= 2;
            while (v_lanes[lane] > 0);
        steps = vload4(0, steps_lanes);
        v = vload4(0, v_lanes);
        int4 bits = kept[0];
        int4 active3 = -1;
        while (any(active3 &= bits > 0)) {
            bits = active3 ? bits >> 1 : bits;
            steps = active3 ? as_int4(as_uint4(steps) + 1) : steps;
        }
        int4 out_value = 0;
        int4 mask4 = (steps & 1) != 0;
        out_value = mask4 ? as_int4(as_uint4(steps) + as_uint4(last) + as_uint4(n)) : out_value;
        int4 mask5 = ~mask4;
        int4 mask6 = mask5 & ((steps & 2) != 0);
        out_value = mask6 ? as_int4(as_uint4(kept[0]) + as_uint4(kept[1])) : out_value;
        out_value = mask5 & ~mask6 ? as_int4(as_uint4(kept[2]) + as_uint4(v)) : out_value;
        *(__global int4 *)&out[i] = out_value;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            int v = in[i + lane];
            int steps = 0;
            int last = -1;
            int n;
            int kept[3] = {v, 1};
            if (v > 20) {
                int half_v = v / 2;
                if (half_v & 1)
                    v = half_v;
                else if (limit > 3)
                    kept[limit & 1] += in[limit];
                for (int j = 0; j < 3; j++)
                    kept[j] += j;
            } else {
                v = -v;
            }
            for (n = 0; n < limit; n++, steps += 2) {
                if (v == n)
                    continue;
                kept[2] ^= v + n;
            }
            for (n = 0; n < limit && v != 1; n++) {
                if (v % 11 == 0) {
                    last = n;
                    break;
                }
                v = v & 1 ? 3 * v + 1 : v / 2;
            }
            do
                steps += v >>= 2;
            while (v > 0);
            int bits = kept[0];
            while (bits > 0) {
                bits >>= 1;
                steps++;
            }
            if (steps & 1)
                out[i + lane] = steps + last + n;
            else if (steps & 2)
                out[i + lane] = kept[0] + kept[1];
            else
                out[i + lane] = kept[2] + v;
        }
    }
}
