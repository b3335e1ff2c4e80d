// Clamped and mirrored neighbours are contiguous away from the edges, and exact at them.
// Rewritten by clopt: unroll, widen.
__kernel void k(__global const int *in, __global int *out, int width, int height)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int at_x = first_x;
    const int at_y = get_global_id(1);
    const int x = at_x;
    const int y = at_y;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && at_x + 3 < width && at_y < height && x >= 2 && (long)x + 5 < width &&
        y != 0) {
        int in_piece = in[y * width + x - 1];
        int4 in_piece2 = vload4(0, &in[y * width + x]);
        int in_piece3 = in[y * width + x + 4];
        int4 sum = (int4)(in_piece, in_piece2.s012);
        int2 in_piece4 = vload2(0, &in[min(y + 1, height - 1) * width + (x - 2)]);
        int4 in_piece5 = vload4(0, &in[min(y + 1, height - 1) * width + (x - 2) + 2]);
        int2 in_piece6 = vload2(0, &in[min(y + 1, height - 1) * width + (x - 2) + 6]);
        sum += (int4)(in_piece4, in_piece5.s01);
        sum += (int4)(in_piece4.s1, in_piece5.s012);
        sum += in_piece5;
        sum += (int4)(in_piece5.s123, in_piece6.s0);
        sum += (int4)(in_piece5.s23, in_piece6);
        sum -= (int4)(in_piece2.s123, in_piece3);
        vstore4(sum, 0, &out[y * width + x]);
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            if (at_x + lane >= width || at_y >= height)
                continue;
            int sum = x + lane > 0 ? in[y * width + x + lane - 1] : 0;
            sum += in[min(y + 1, height - 1) * width + clamp(x + lane - 2, 0, width - 1)];
            sum += in[min(y + 1, height - 1) * width + clamp(x + lane - 1, 0, width - 1)];
            sum += in[min(y + 1, height - 1) * width + clamp(x + lane, 0, width - 1)];
            sum += in[min(y + 1, height - 1) * width + clamp(x + lane + 1, 0, width - 1)];
            sum += in[min(y + 1, height - 1) * width + clamp(x + lane + 2, 0, width - 1)];
            if (x + lane + 1 < width)
                sum -= in[y * width + x + lane + 1];
            if (x + lane == 0 || y == 0) {
                out[y * width + x + lane] = -1;
                continue;
            }
            out[y * width + x + lane] = sum;
        }
    }
}
