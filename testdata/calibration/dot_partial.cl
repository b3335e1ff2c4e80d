// Each group's share of a dot product, by a tree of interleaved pairs.
#define GROUP 256

__kernel void dot_partial(__global const float *a, __global const float *b, __global float *partial, int n)
{
    __local float sums[GROUP];
    unsigned tid = get_local_id(0);
    unsigned i = get_group_id(0) * get_local_size(0) + tid;
    sums[tid] = i < n ? a[i] * b[i] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (unsigned s = 1; s < GROUP; s *= 2) {
        if (tid % (2 * s) == 0)
            sums[tid] += sums[tid + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (tid == 0)
        partial[get_group_id(0)] = sums[0];
}
