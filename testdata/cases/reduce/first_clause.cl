// The head of the loop also sets its bound and its sum. The last trip is at the top of int's range.
__kernel void k(__global const uint *in, __global uint *restrict out, int n) {
    int i, first;
    uint sum;
    for (i = first = INT_MAX - n, sum = 5; i < INT_MAX; i++)
        sum += in[i - first];
    for (uint j = 1, end = n / 2; j <= end; j += 2)
        sum ^= in[j];
    out[get_global_id(0)] = sum;
}
