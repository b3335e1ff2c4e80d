__kernel void k(__global const float *xs, __global const float *ys, __global float *energy, float size) {
    int i = get_global_id(0);
    float gap = sqrt(pow(xs[i], 2.0f) + pow(ys[i], 2.0f));
    energy[i] = pow(size / gap, 4.0f) - pown(size / gap, 2);
}
