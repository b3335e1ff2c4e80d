// Both updates of c[i] would be gathered, so the test around the first says nothing of the cell.
__kernel void k(__global int *c, int i, int n) {
    for (int t = 0; t < n; t++) {
        if (i < 5)
            c[i] += 1;
        c[i] += c[7] % 4 + 1;
    }
}

// Made by clopt from k (checksum 7da43a2f). Launch k_opt with a global size of (x * 4, y, z) in
// place of (x, y, z) and a local size of (4, 1, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(4, 1, 1)))
void k_opt(__global int *c, int i, int n) {
    __local uint c_parts[4];
    if (i <= 6 || i >= 8) {
        const uint item = get_local_id(0);

        // The work-items of the group take turns with the trips of a loop.
        uint c_part = 0;
        {
            const uint trips = n > 0 ? (uint)n : 0;
            #pragma unroll 32
            for (uint trip = item; trip < trips; trip += 4) {
                if (i < 5)
                    c_part += 1;
                c_part += c[7] % 4 + 1;
            }
        }

        // Their parts are combined in a tree.
        c_parts[item] = c_part;
        for (uint gap = 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item < gap)
                c_parts[item] += c_parts[item + gap];
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const uint c_total = c_parts[0];

        // One of them does the rest.
        if (item == 0) {
            if (c_total != 0)
                c[i] += c_total;
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    } else {
        for (size_t old_item = get_local_id(0); old_item < 1; old_item += 4) {
            for (int t = 0; t < n; t++) {
                if (i < 5)
                    c[i] += 1;
                c[i] += c[7] % 4 + 1;
            }
        }
    }
}
