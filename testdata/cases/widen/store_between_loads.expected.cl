// A window ends at a store, and where its index changes.
// Rewritten by clopt: widen.
__kernel void k(__global int *a, __global const int *b, __global int *out)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && ((size_t)a | (size_t)b | (size_t)out) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int at = i;
        int4 before = *(__global int4 *)&a[i];
        *(__global int4 *)&a[i] = before + 1;
        int4 sum = *(__global int4 *)&a[i] + *(__global const int4 *)&b[at];
        at += 64;
        sum += vload4(0, &b[at + 1]);
        *(__global int4 *)&out[i] = sum * before;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            int at = i + lane;
            if (first_x + lane >= end_x)
                continue;
            int before = a[i + lane];
            a[i + lane] = before + 1;
            int sum = a[i + lane] + b[at];
            at += 64;
            sum += b[at + 1];
            out[i + lane] = sum * before;
        }
    }
}
