// Squared distances between two sets of points that are stored point by point.
__kernel void pair_distances(__global const float *a, __global const float *b, __global float *out, int n, int features)
{
    int i = get_global_id(0), j = get_global_id(1);
    float sum = 0.0f;
    for (int f = 0; f < features; f++) {
        float d = a[i * features + f] - b[j * features + f];
        sum += d * d;
    }
    out[j * n + i] = sum;
}
