// The remainder must not move ahead of the test of its divisor, into that of the fast path.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, int n, int zero)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    if (i + 3 < n && zero && (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0) {
        *(__global int4 *)&out[i] = i + (int4)(0, 1, 2, 3) < n % zero - 1 ? (int4)(1) : (int4)(2);
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (i + lane >= n)
                continue;
            if (zero)
                out[i + lane] = i + lane < n % zero - 1 ? 1 : 2;
        }
    }
}
