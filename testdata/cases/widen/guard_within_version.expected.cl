// The whole body is an earlier pass's test, with the bounds guard inside; both must survive.
// Rewritten by clopt: specialize, widen. Launch k with the global size divided by (4, 1, 1) and
// any local size that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, int offset, int n)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (offset == 7 && (int)(first_x + 3) < n && (size_t)out % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int i = first_x;
        *(__global int4 *)&out[i] = i + 7 + (int4)(0, 1, 2, 3);
    } else {
        for (int lane = 0; lane < 4; lane++) {
            int i = first_x + lane;
            if (i >= n)
                continue;
            out[i] = i + offset;
        }
    }
}
