// What a device may lack or size as it likes gets no vector: a double that the source never names,
// an enum, and size_t. An int that may wrap counts up in uint.
enum Side { LEFT, RIGHT };

// Rewritten by clopt: widen. Launch k with the global size divided by (2, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global float *out, int seed)
{
    const size_t first_x = get_global_id(0) * 2 - get_global_offset(0);
    const int i = first_x;
    const int wraps = first_x + seed;
    size_t size[2];
    #pragma unroll
    for (int lane = 0; lane < 2; lane++) {
        const enum Side side = out[i + lane] > 0.5;
        size[lane] = side + 1;
    }
    const bool is_aligned = (size_t)out % 8 == 0 && get_global_offset(0) % 2 == 0;
    float2 out_stored = convert_float2(convert_int2((uint)wraps + (uint2)(0, 1)) % 7 +
                                       (int2)((int)size[0], (int)size[1]));
    if (is_aligned)
        *(__global float2 *)&out[i] = out_stored;
    else
        vstore2(out_stored, 0, &out[i]);
}
