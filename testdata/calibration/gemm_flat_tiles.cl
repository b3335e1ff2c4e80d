// A product through 16x16 tiles that the host sizes, with ids rebuilt from the group.
#define SIDE 16

__kernel void gemm_flat_tiles(__global float *c, __global float *a, __global float *b, __local float *as,
                              __local float *bs, int n)
{
    int tx = get_local_id(0), ty = get_local_id(1);
    int first = n * SIDE * get_group_id(1);
    float sum = 0.0f;
    for (int at = first, bt = SIDE * get_group_id(0); at < first + n; at += SIDE, bt += SIDE * n) {
        as[tx + ty * SIDE] = a[at + n * ty + tx];
        bs[tx + ty * SIDE] = b[bt + n * ty + tx];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < SIDE; ++k)
            sum += as[k + ty * SIDE] * bs[tx + k * SIDE];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[get_global_id(1) * get_global_size(0) + get_global_id(0)] = sum;
}
