// An early return ends one of the merged work-items, not the others.
__kernel void k(__global const int *a, __global int *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    if (a[y * w + x] < 0)
        return;
    out[y * w + x] = a[y * w + x] + x;
}

// Made by clopt from k (checksum 254f6c95). Launch k_opt with the global size divided by (2, 2, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *a, __global int *out, int w, int h) {
    const int stride_x = get_global_size(0);
    int x = get_global_id(0);
    int y = get_global_id(1) * 2 - get_global_offset(1);
    if (x + stride_x < w && y + 1 < h) {
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++) {
                if (a[(y + item_y) * w + x + item_x * stride_x] < 0)
                    continue;
                out[(y + item_y) * w + x + item_x * stride_x] =
                        a[(y + item_y) * w + x + item_x * stride_x] + x + item_x * stride_x;
            }
        }
    } else {
        for (int item_y = 0; item_y < 2; item_y++)
            for (int item_x = 0; item_x < 2; item_x++) {
                if (x + item_x * stride_x >= w || y + item_y >= h)
                    continue;
                if (a[(y + item_y) * w + x + item_x * stride_x] < 0)
                    continue;
                out[(y + item_y) * w + x + item_x * stride_x] =
                        a[(y + item_y) * w + x + item_x * stride_x] + x + item_x * stride_x;
            }
    }
}
