// A volatile variable stays one, no double vector appears in a kernel that names no double, and a
// return keeps its call.
void mark(__global int *cell)
{
    *cell = -1;
}

// Rewritten by clopt: widen. Launch k with the global size divided by (2, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out)
{
    const int i = get_global_id(0) * 2 - get_global_offset(0);
    volatile int seen[2];
    #pragma unroll
    for (int lane = 0; lane < 2; lane++)
        seen[lane] = in[i + lane];
    const bool is_aligned = ((size_t)in | (size_t)out) % 8 == 0 && get_global_offset(0) % 2 == 0;
    int2 operand = is_aligned ? *(__global const int2 *)&in[i] : vload2(0, &in[i]);
    int2 out_stored = (int2)((int)(operand.s0 * 0.5), (int)(operand.s1 * 0.5));
    if (is_aligned)
        *(__global int2 *)&out[i] = out_stored;
    else
        vstore2(out_stored, 0, &out[i]);
    #pragma unroll
    for (int lane = 0; lane < 2; lane++) {
        if (seen[lane] > 50) {
            mark(out + (i + lane) + 32);
            continue;
        }
        out[i + lane + 32] = 1;
    }
}
