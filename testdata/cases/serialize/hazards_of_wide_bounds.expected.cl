// Tests on the local id that must not become the end of the loop over the items. `n` is 3.
// Rewritten by clopt: widen, serialize. Launch k with the global size divided by (8, 1, 1) and a
// local size of (1, 1, 1) in place of (8, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 8 - get_global_offset(0) * 7;
    const int lid = 0;
    __global int *cell = out + i;
    const bool is_aligned = ((size_t)in | (size_t)out) % 8 == 0 && get_global_offset(0) % 2 == 0;
    for (int item_x = 0; item_x < 4; item_x++) {
        int2 in_loaded = is_aligned ? *(__global const int2 *)&in[i + item_x * 2]
                         : vload2(0, &in[i + item_x * 2]);
        const int2 own = in_loaded / 9;
        int2 mask = item_x * 2 + (int2)(0, 1) < own;
        if (all(mask)) {
            int2 cell_loaded = is_aligned ? *(__global int2 *)&(cell + item_x * 2)[0]
                               : vload2(0, &(cell + item_x * 2)[0]);
            int2 cell_stored = cell_loaded + 1;
            if (is_aligned)
                *(__global int2 *)&(cell + item_x * 2)[0] = cell_stored;
            else
                vstore2(cell_stored, 0, &(cell + item_x * 2)[0]);
        } else if (any(mask)) {
            int own_lanes[2];
            vstore2(own, 0, own_lanes);
            #pragma unroll
            for (int lane = 0; lane < 2; lane++)
                if (lid + item_x * 2 + lane < own_lanes[lane])
                    (cell + item_x * 2 + lane)[0] += 1;
        }
    }
    for (int item_x = 0; item_x < 4; item_x++) {
        #pragma unroll
        for (int lane = 0; lane < 2; lane++)
            if (lid + item_x * 2 + lane == 3)
                (cell + item_x * 2 + lane)[32] += 1;
    }
    if (7 < n)
        for (int item_x = 0; item_x < 4; item_x++) {
            int2 cell_loaded2 = is_aligned ? *(__global int2 *)&(cell + item_x * 2)[64]
                                : vload2(0, &(cell + item_x * 2)[64]);
            int2 cell_stored2 = cell_loaded2 + 1;
            if (is_aligned)
                *(__global int2 *)&(cell + item_x * 2)[64] = cell_stored2;
            else
                vstore2(cell_stored2, 0, &(cell + item_x * 2)[64]);
        }
    else {
        for (int item_x = 0; item_x < 4; item_x++)
            for (int lane = 0; lane < 2; lane++)
                if (lid + item_x * 2 + lane < n)
                    (cell + item_x * 2 + lane)[64] += 1;
    }
    for (int item_x = 0; item_x < 4; item_x++) {
        int2 cell_loaded3 = is_aligned ? *(__global int2 *)&(cell + item_x * 2)[64]
                            : vload2(0, &(cell + item_x * 2)[64]);
        int2 cell_stored3 = cell_loaded3 + 2;
        if (is_aligned)
            *(__global int2 *)&(cell + item_x * 2)[64] = cell_stored3;
        else
            vstore2(cell_stored3, 0, &(cell + item_x * 2)[64]);
    }
    if (7 < n)
        for (int item_x = 0; item_x < 4; item_x++) {
            int2 cell_loaded4 = is_aligned ? *(__global int2 *)&(cell + item_x * 2)[96]
                                : vload2(0, &(cell + item_x * 2)[96]);
            int2 cell_stored4 = cell_loaded4 + 1;
            if (is_aligned)
                *(__global int2 *)&(cell + item_x * 2)[96] = cell_stored4;
            else
                vstore2(cell_stored4, 0, &(cell + item_x * 2)[96]);
        }
    else if (0 >= n)
        for (int item_x = 0; item_x < 4; item_x++) {
            int2 cell_loaded5 = is_aligned ? *(__global int2 *)&(cell + item_x * 2)[96]
                                : vload2(0, &(cell + item_x * 2)[96]);
            int2 cell_stored5 = cell_loaded5 + 2;
            if (is_aligned)
                *(__global int2 *)&(cell + item_x * 2)[96] = cell_stored5;
            else
                vstore2(cell_stored5, 0, &(cell + item_x * 2)[96]);
        }
    else {
        for (int item_x = 0; item_x < 4; item_x++)
            for (int lane = 0; lane < 2; lane++)
                if (lid + item_x * 2 + lane < n)
                    (cell + item_x * 2 + lane)[96] += 1;
                else
                    (cell + item_x * 2 + lane)[96] += 2;
    }
    if (7 < n)
        for (int item_x = 0; item_x < 4; item_x++) {
            #pragma unroll
            for (int lane = 0; lane < 2; lane++)
                atomic_inc(&(cell + item_x * 2 + lane)[128]);
        }
    else {
        for (int item_x = 0; item_x < 4; item_x++)
            for (int lane = 0; lane < 2; lane++)
                if (lid + item_x * 2 + lane < n)
                    atomic_inc(&(cell + item_x * 2 + lane)[128]);
    }
}
