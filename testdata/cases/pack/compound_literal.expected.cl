// The compound literal ends with its block, so its last use goes under the test for alignment too.
// Rewritten by clopt: pack.
__kernel void k(__global const int *restrict in, __global int *restrict out)
{
    int i = get_global_id(0), *pair, a, b, c, d;
    if ((size_t)&in[4 * i] % 16 == 0) {
        const int4 in_lanes = *(__global const int4 *)&in[4 * i];
        a = in_lanes.s0;
        pair = (int *)(size_t)(int[]){a, 2};
        b = in_lanes.s1;
        c = in_lanes.s2;
        d = in_lanes.s3;
        out[i] = pair[i & 1] + b + c + d;
    } else {
        a = in[4 * i];
        pair = (int *)(size_t)(int[]){a, 2};
        b = in[4 * i + 1];
        c = in[4 * i + 2];
        d = in[4 * i + 3];
        out[i] = pair[i & 1] + b + c + d;
    }
}
