// Branches and loops that a mask would get wrong, and one that it gets right. `n` is 30.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, __global int *flag, int far, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 v = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 at = v * 100000000;
    int4 w = 1;
    int4 z = 2;
    int d = 3;
    int4 mask = v > flag[0];
    if (any(mask)) {
        flag[0] = 1;
    }
    int v_lanes[4];
    vstore4(v, 0, v_lanes);
    int w_lanes[4];
    vstore4(w, 0, w_lanes);
    int z_lanes[4];
    vstore4(z, 0, z_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        if (v_lanes[lane] > 0)
            w_lanes[lane] = v_lanes[lane] < 0 ? in[far] : 5;
        if (v_lanes[lane] > 0) {
            size_t old = w_lanes[lane]++;
            z_lanes[lane] += (int)old;
        }
        for (int j = 0; j < v_lanes[lane]; j++, w_lanes[lane] += d) {
            int d = j;
            z_lanes[lane] += d;
        }
    }
    w = vload4(0, w_lanes);
    z = vload4(0, z_lanes);
    int4 mask2 = v > 0;
    if (any(mask2)) {
        int4 mask3 = mask2 & (i + (int4)(0, 1, 2, 3) < n);
        if (any(mask3)) {
            for (int j = 0; j < 3; j++)
                w = mask3 ? as_int4(as_uint4(w) + j) : w;
        }
    }
    int cell = i;
    int at_lanes[4];
    vstore4(at, 0, at_lanes);
    int z_lanes2[4];
    vstore4(z, 0, z_lanes2);
    int w_lanes2[4];
    vstore4(w, 0, w_lanes2);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        if (in[cell + lane] == 0) {
            int cell = at_lanes[lane];
            z_lanes2[lane] += in[cell];
        }
        if (w_lanes2[lane]++ > 1)
            z_lanes2[lane] += 7;
    }
    z = vload4(0, z_lanes2);
    w = vload4(0, w_lanes2);
    int4 mask4 = v < 0;
    if (any(mask4)) {
        for (int j = 0;; j++) {
            if (j > n) {
                z = mask4 ? as_int4(as_uint4(z) + as_uint4(w)) : z;
                break;
            }
            w = mask4 ? as_int4(as_uint4(w) + j) : w;
        }
    }
    int4 out_stored = w * 1000 + z;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
}
