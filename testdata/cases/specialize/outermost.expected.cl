// Local memory stays at the kernel's scope, labels are not repeated, and two steps share one test.
// Rewritten by clopt: specialize.
__kernel void k(__global const int *in, __global int *out, uchar steps, int count, float gain) {
    __local int tile[16];
    if (steps == 3 && gain == 0.5f && count == 2) {
        count = 2;
        int lid = get_local_id(0);
        tile[lid] = in[get_global_id(0)] * 0.5f;
        int sum = 3;
        while (count--)
            sum += tile[lid] + 3;
        if (sum < 0)
            goto done_fast;
        sum *= 2;
        done_fast:
        out[get_global_id(0)] = sum;
    } else {
        int lid = get_local_id(0);
        tile[lid] = in[get_global_id(0)] * gain;
        int sum = max(steps, (uchar)1);
        while (count--)
            sum += tile[lid] + steps;
        if (sum < 0)
            goto done;
        sum *= 2;
        done:
            out[get_global_id(0)] = sum;
    }
}

// The author's own `else` is no fallback to share.
// Rewritten by clopt: specialize.
__kernel void branching(__global int *out, uchar steps) {
    if (steps == 3) {
        if (out[0]) {
            out[1] = 3;
        } else {
            out[2] = 3;
        }
    } else {
        if (out[0]) {
            out[1] = steps;
        } else {
            out[2] = steps;
        }
    }
}
