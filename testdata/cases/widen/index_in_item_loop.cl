// As coarsen leaves it: the index that may wrap holds both a loop's counter and the lanes' offsets.
__kernel void k(__global const int *in, __global int *out, int width) {
    const int x = get_global_id(0) * 2 - get_global_offset(0), y = get_global_id(1);
    for (int item = 0; item < 2; item++) {
        if (x + item < 1 || x + item >= width - 1)
            continue;
        const int at = y * width + x + item;
        out[at] = in[at - 1] + in[at + 1];
    }
}
