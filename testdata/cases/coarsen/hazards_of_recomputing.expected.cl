// Indices that cannot be computed again where they are needed. `n` is 3.
enum { part = 3 };

// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int stride_x = get_global_size(0);
    const int i = get_global_id(0);
    int third[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        third[item_x] = (i + item_x * stride_x) / part;
    int fifth[2];
    int derived[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        fifth[item_x] = (i + item_x * stride_x) / 5;
        const int loaded = in[i + item_x * stride_x];
        derived[item_x] = loaded / 3;
    }
    for (int j = 0; j < n; j++) {
        const int part = j + 1;
        int out_value[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out_value[item_x] = out[i + item_x * stride_x] + third[item_x] * part;
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x * stride_x] = out_value[item_x];
    }
    for (int j = 0; j < n; j++) {
        int out_value2[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out_value2[item_x] = out[i + item_x * stride_x + 32] + fifth[item_x];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x * stride_x + 32] = out_value2[item_x];
        int out_value3[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            const int fifth = in[i + item_x * stride_x] + j;
            out_value3[item_x] = out[i + item_x * stride_x + 32] + fifth;
        }
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x * stride_x + 32] = out_value3[item_x];
    }
    for (int j = 0; j < n; j++) {
        int out_value4[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out_value4[item_x] = out[i + item_x * stride_x + 64] + derived[item_x];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x * stride_x + 64] = out_value4[item_x];
    }
}
