// What a run cannot show: these loads stay behind their tests, the product stays with its sum, and
// the shift's count, the volatile accesses and a 32-bit size_t's wrap stay as they were. A bool
// is made an int before it fills a vector.
typedef int __attribute__((aligned(1))) loose_int;

__kernel void k(__global const int *in, __global const float4 *points, __global int *out,
                __global float *lengths, __global const loose_int *loose, long count)
{
    const int i = get_global_id(0);
    const int v = in[i], pair[2] = {1, 2};
    out[i] = v > 9 ? pair[2] : v;
    out[i + 32] = v << count;
    lengths[i] = length((points[i] * points[i] + 1.0f).xyz) + exp(lengths[i] * 0.5f);
    volatile int seen = i;
    out[i + 64] = seen;
    const ulong before = get_global_id(0) - 1;
    out[i + 96] = before >> 32;
    const int scaled = get_global_id(0) + count;
    out[scaled * 2 + 128] = loose[i];
    int w = 0;
    if (v > 0) {
        w = 1;
    }
    const bool is_set = count;
    out[i + 224] = v < 0 ? is_set : w;
}
