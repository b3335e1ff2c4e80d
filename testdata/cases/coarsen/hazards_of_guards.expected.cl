// The first test reads a variable that changes later, and the last branch hides a name.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int size)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int end[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        end[item_x] = size;
    if (i + 3 + 1 < end[0] && i - 1 >= 0 && i + 3 < size - 2) {
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            out[i + item_x + 64] = 1;
            end[item_x] += 2;
        }
        int value[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            value[item_x] = in[i + item_x - 1] + end[item_x];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            out[i + item_x] = value[item_x];
        int value2[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            value2[item_x] = in[i + item_x + 2];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            out[i + item_x + 32] = value2[item_x];
    } else {
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            if (i + item_x + 1 < end[item_x])
                out[i + item_x + 64] = 1;
            end[item_x] += 2;
            const int value = in[max(i + item_x - 1, 0)] + end[item_x];
            out[i + item_x] = value;
            if (i + item_x < size - 2) {
                const int value = in[i + item_x + 2];
                out[i + item_x + 32] = value;
            }
        }
    }
}
