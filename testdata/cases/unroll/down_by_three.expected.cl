// A downward loop with an inclusive bound and a step of three keeps its last trips and its final counter.
// Rewritten by clopt: unroll.
__kernel void k(__global const uint *a, __global uint *out, int low) {
    int i = get_global_id(0);
    uint h = 0;
    int j;
    for (j = i; j > add_sat(low, 8); j -= 12) {
        h = h * 5u + a[j];
        h = h * 5u + a[j - 3];
        h = h * 5u + a[j - 6];
        h = h * 5u + a[j - 9];
    }
    for (; j >= low; j -= 3)
        h = h * 5u + a[j];
    out[i] = h + j;
}
