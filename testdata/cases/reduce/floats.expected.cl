// Sums of floats are regrouped only if the user allows it.
__kernel void k(__global const float *in, __global float *restrict out, int n) {
    float sum = 0.0f, high = -1.0f, low = 9.0f;
    for (int i = 0; i < n; i++) {
        sum += in[i] * in[i];
        if (in[i] > high)
            high = in[i];
        low = fmin(low, in[i]);
    }
    vstore3((float3)(sum, high, low), get_global_id(0), out);
}

// Made by clopt from k (checksum 9894af81). Launch k_opt with a global size of (x * 32, y, z) in
// place of (x, y, z) and a local size of (32, 1, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void k_opt(__global const float *in, __global float *restrict out, int n) {
    __local float low_parts[32];
    __local float high_parts[32];
    __local float sum_parts[32];
    const uint item = get_local_id(0);

    // The work-items of the group take turns with the trips of a loop.
    float sum_part = 0;
    float high_part = -INFINITY;
    float low_part = NAN;
    {
        const uint trips = n > 0 ? (uint)n : 0;
        #pragma unroll 32
        for (uint trip = item; trip < trips; trip += 32) {
            const int i = trip;
            sum_part += in[i] * in[i];
            if (in[i] > high_part)
                high_part = in[i];
            low_part = fmin(low_part, in[i]);
        }
    }

    // Their parts are combined in a tree.
    sum_parts[item] = sum_part;
    high_parts[item] = high_part;
    low_parts[item] = low_part;
    for (uint gap = 16; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < gap) {
            sum_parts[item] += sum_parts[item + gap];
            if (high_parts[item + gap] > high_parts[item])
                high_parts[item] = high_parts[item + gap];
            low_parts[item] = fmin(low_parts[item], low_parts[item + gap]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const float sum_total = sum_parts[0];
    const float high_total = high_parts[0];
    const float low_total = low_parts[0];

    // One of them does the rest.
    if (item == 0) {
        float sum = 0.0f, high = -1.0f, low = 9.0f;
        sum += sum_total;
        if (high_total > high)
            high = high_total;
        low = fmin(low, low_total);
        vstore3((float3)(sum, high, low), get_group_id(0) + get_global_offset(0), out);
    }
}
