// The lanes of a product are not fused with the sums that they feed, but the whole product would
// be: it would give the rounding error of the product where these give zero.
// Rewritten by clopt: pack.
__kernel void k(__global const float4 *restrict in, __global float *restrict out) {
    int i = get_global_id(0) * 4;
    float4 a = in[i], b = in[i + 1], product = a * b;
    if ((size_t)&out[i] % 16 == 0) {
        *(__global float4 *)&out[i] =
                (float4)((a * b).x, (a * b).y, (a * b).z, (a * b).w) - product;
    } else {
        out[i] = (a * b).x - product.x;
        out[i + 1] = (a * b).y - product.y;
        out[i + 2] = (a * b).z - product.z;
        out[i + 3] = (a * b).w - product.w;
    }
}
