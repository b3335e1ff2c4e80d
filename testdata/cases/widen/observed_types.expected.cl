// Code that depends on a variable's type, which a vector would not keep.
struct __attribute__((packed)) Row {
    char tag;
    int cells[64];
};

int4 twice(int4 v) { return v * 2; }

// Rewritten by clopt: widen. Launch k with the global size divided by (2, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, __global struct Row *row)
{
    int i = get_global_id(0) * 2 - get_global_offset(0);
    bool spread[2];
    bool measured[2];
    int v[2];
    #pragma unroll
    for (int lane = 0; lane < 2; lane++) {
        spread[lane] = out[i + lane] > 0;
        measured[lane] = out[i + lane] > 9;
        v[lane] = out[i + lane];
    }
    int2 t[9] = {vload2(0, v), vload2(0, v), vload2(0, v), vload2(0, v), vload2(0, v), vload2(0, v),
                 vload2(0, v), vload2(0, v), vload2(0, v)};
    t[sizeof(v[0])] = 3;
    const bool is_aligned = (size_t)out % 8 == 0 && get_global_offset(0) % 2 == 0;
    int2 out_stored = (int2)((int)(twice(spread[0]).x + sizeof(measured[0]) + t[4].s0 +
                                   t[vec_step(v[0])].s0),
                             (int)(twice(spread[1]).x + sizeof(measured[1]) + t[4].s1 +
                                   t[vec_step(v[0])].s1));
    if (is_aligned)
        *(__global int2 *)&out[i] = out_stored;
    else
        vstore2(out_stored, 0, &out[i]);
    #pragma unroll
    for (int lane = 0; lane < 2; lane++)
        row->cells[i + lane] += 1;
}
