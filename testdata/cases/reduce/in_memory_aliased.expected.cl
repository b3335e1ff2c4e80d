// The sum is kept in memory, so the loop's loads must not meet it.
__kernel void k(__global const int *in, __global int *out, int n) {
    if (get_global_id(0) != 0)
        return;
    out[2] = 1;
    for (int i = 0; i < n; i++)
        out[2] += in[i];
}

// Made by clopt from k (checksum 0dac9c05). Launch k_opt with a global size of (x / 32 * 32, y, z)
// in place of (x, y, z) and a local size of (32, 1, 1), whatever it was; the old sizes must divide
// evenly.
__kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void k_opt(__global const int *in, __global int *out, int n) {
    __local uint out_parts[32];
    if ((size_t)in - (size_t)out - 8 >= 4 && ((size_t)out - (size_t)in + 8) / 4 >= (size_t)n) {
        const uint item = get_local_id(0);

        // The work-items of the group take turns with the trips of a loop.
        uint out_part = 0;
        if (get_group_id(0) * 32 + get_global_offset(0) == 0) {
            const uint trips = n > 0 ? (uint)n : 0;
            #pragma unroll 32
            for (uint trip = item; trip < trips; trip += 32) {
                const int i = trip;
                out_part += in[i];
            }
        }

        // Their parts are combined in a tree.
        out_parts[item] = out_part;
        for (uint gap = 16; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item < gap)
                out_parts[item] += out_parts[item + gap];
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const uint out_total = out_parts[0];

        // One of them does the rest.
        if (item == 0) {
            if (get_group_id(0) * 32 + get_global_offset(0) == 0) {
                out[2] = 1;
                if (out_total != 0)
                    out[2] += out_total;
            }
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    } else {
        for (size_t old_item = get_local_id(0); old_item < 32; old_item += 32) {
            const size_t id_x = get_group_id(0) * 32 + old_item % 32;
            if (id_x + get_global_offset(0) != 0)
                continue;
            out[2] = 1;
            for (int i = 0; i < n; i++)
                out[2] += in[i];
        }
    }
}
