// Each index wraps between neighbours, and a test keeps the items on one side from using it.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int seed, uint n) {
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    uint i = first_x;
    int s = first_x + seed;
    if ((long)s + 3 < (int)n && s >= 0 && i >= 2) {
        uint before = i - 2;
        __global const int *p = in + before;
        size_t wide = before;
        int sum[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            int shifted = (int)(i + item_x) << 30;
            sum[item_x] = 0;
            sum[item_x] += in[s + item_x];
            sum[item_x] += *(p + item_x);
            if (wide + item_x < n)
                sum[item_x] += 3 * in[wide + item_x];
            if (shifted >= 0 && shifted < (int)n)
                sum[item_x] += 5 * in[shifted];
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            out[i + item_x] = sum[item_x];
    } else {
        for (int item_x = 0; item_x < 4; item_x++) {
            int sum = 0;
            if ((int)((uint)s + item_x) < (int)n && (int)((uint)s + item_x) >= 0)
                sum += in[(int)((uint)s + item_x)];
            if ((int)((uint)s + item_x) < 0)
                sum += 1000;
            uint before = i + item_x - 2;
            __global const int *p = in + before;
            if (i + item_x >= 2)
                sum += *p;
            size_t wide = before;
            if (wide < n)
                sum += 3 * in[wide];
            int shifted = (int)(i + item_x) << 30;
            if (shifted >= 0 && shifted < (int)n)
                sum += 5 * in[shifted];
            out[i + item_x] = sum;
        }
    }
}
