__kernel void k(__global float *a) {
    int i = get_global_id(0);
    a[i] = pow(a[i], 2.0f) + pow(a[i], 0.5f);
}
