__kernel void tally(__global const uchar *data, __global uint *bins, int n) {
    int i = get_global_id(0);
    if (i < n)
        atomic_inc(&bins[data[i]]);
}
