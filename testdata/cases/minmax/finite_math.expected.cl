// With finite math allowed, floats become min and max in float, also against an int literal.
__kernel void k(__global const float *a, __global const float *b, __global float2 *out) {
    int i = get_global_id(0);
    float x = a[i], y = b[i];
    float low = min(x, y);
    float high = max(x, 2.0f);
    out[i] = (float2)(low, high);
}
