__kernel void k(__global const int *in, __global const float *depth, __global float *out) {
    int i = get_global_id(0);
    int v = in[i] * 4;
    if (v > 255) v = 255;
    if (v < 0) v = 0;
    float far = depth[i];
    if (depth[i + 1] > far)
        far = depth[i + 1];
    out[i] = far * v;
}
