// In two dimensions only x is merged, rows need not start on a multiple of four, and the tail must not spill into the next row.
__kernel void k(__global const float *a, __global const float *bias, __global float *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    out[y * w + x] = a[y * w + x] + bias[y];
}

// Made by clopt from k (checksum 22d0b07b). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const float *a, __global const float *bias, __global float *out, int w, int h) {
    int x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int y = get_global_id(1);
    if (x + 3 < w && y < h) {
        vstore4(vload4(0, &a[y * w + x]) + bias[y], 0, &out[y * w + x]);
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (x + lane >= w || y >= h)
                continue;
            out[y * w + x + lane] = a[y * w + x + lane] + bias[y];
        }
    }
}
