// `most` is INT_MAX, so the id plus the loop's bound does not fit an int.
// Rewritten by clopt: interior.
__kernel void k(__global const int *in, __global int *out, int most, int width) {
    const int i = get_global_id(0);
    int sum = 0;
    if ((long)i + most < width) {
        for (int d = 0; d <= most; d++) {
            if (sum > 9000)
                break;
            sum += abs(in[i + d]) + 200;
        }
        out[i] = sum;
    } else {
        for (int d = 0; d <= most; d++) {
            if (i + d >= width || sum > 9000)
                break;
            sum += abs(in[i + d]) + 200;
        }
        out[i] = sum;
    }
}
