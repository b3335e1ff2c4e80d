// What a device may lack or size as it likes gets no vector: a double that the source never names,
// an enum, and size_t. An int that may wrap counts up in uint.
enum Side { LEFT, RIGHT };

__kernel void k(__global float *out, int seed)
{
    const int i = get_global_id(0);
    const enum Side side = out[i] > 0.5;
    const size_t size = side + 1;
    const int wraps = get_global_id(0) + seed;
    out[i] = wraps % 7 + (int)size;
}
