__kernel void k(__global const int *in, __global const float *depth, __global float *out) {
    int i = get_global_id(0);
    int v = in[i] * 4;
    v = clamp(v, 0, 255);
    float far = depth[i];
    far = depth[i + 1] > far ? depth[i + 1] : far;
    out[i] = far * v;
}
