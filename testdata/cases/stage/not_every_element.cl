// Nothing here reaches a whole rectangle.
__kernel void k(__global const int *in, __global int *out) {
    int i = get_global_id(0), sum = 0;
    for (int t = 0; t < 4; t++) {
        if ((i ^ t) % 5 == 0)
            break;
        sum += in[i + t];
    }
    if (i % 3 == 0)
        out[i] = sum + (i < 31 ? in[i + 1] : 0) + in[i * i % 32];
}
