// No != here is the same as <: the first counter wraps, and the second loop has no limit.
__kernel void k(__global const int *in, __global int *out, uint first, int limit)
{
    int sum = 0, count = 0;
    uint t = first;
    while (t != 20) {
        sum ^= in[t & 31];
        t++;
    }
    for (int i = 0; i != limit; i++) {
        if (i == 9)
            break;
        count++;
    }
    for (int i = 0; i < 32; i++)
        sum |= in[i] & 64;
    out[0] = sum ^ count;
}

// Made by clopt from k (checksum 47f394c5). Launch k_opt with a global size of (x * 16, y, z) in
// place of (x, y, z) and a local size of (16, 1, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const int *in, __global int *out, uint first, int limit)
{
    __local uint sum_parts[16];
    const uint item = get_local_id(0);

    // The work-items of the group take turns with the trips of a loop.
    uint sum_part = 0;
    {
        #pragma unroll 32
        for (uint trip = item; trip < 32; trip += 16) {
            const int i = trip;
            sum_part |= in[i] & 64;
        }
    }

    // Their parts are combined in a tree.
    sum_parts[item] = sum_part;
    for (uint gap = 8; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < gap)
            sum_parts[item] |= sum_parts[item + gap];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const uint sum_total = sum_parts[0];

    // One of them does the rest.
    if (item == 0) {
        int sum = 0, count = 0;
        uint t;
        for (t = first; t != 20; t++) {
            sum ^= in[t & 31];
        }
        for (int i = 0; i != limit; i++) {
            if (i == 9)
                break;
            count++;
        }
        sum |= sum_total;
        out[0] = sum ^ count;
    }
}
