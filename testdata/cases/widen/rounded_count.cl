// Away from the edges the ids cancel, and a driver would round the product.
__kernel void k(__global const float *in, __global float *out, int n) {
    const int i = get_global_id(0);
    const int first = max(i - 3, 0), last = min(i + 3, n - 1);
    out[i] = in[first] + in[last] - (last - first + 1) * 0.37f;
}
