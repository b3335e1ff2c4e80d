// The ?: keeps the product from being fused with the sum, as long as its test is not constant.
// Rewritten by clopt: interior.
__kernel void k(__global const float *in, __global float *out, float weight, int n) {
    int x = get_global_id(0);
    if ((long)x + 1 < n) {
        float sum = in[x + 1];
        sum += x > 0 ? weight * in[x - 1] : 0.0f;
        out[x] = sum;
    } else {
        float sum = in[min(x + 1, n - 1)];
        sum += x > 0 ? weight * in[x - 1] : 0.0f;
        out[x] = sum;
    }
}
