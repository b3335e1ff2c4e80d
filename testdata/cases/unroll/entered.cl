// A case label cannot be repeated, and a jump to it passes by the start of the counter.
__kernel void k(__global const int *a, __global int *out) {
    int i = get_global_id(0);
    int s = 0, j = 1;
    switch (i & 1) {
    case 0:
        for (j = 0; j < 3; j++) {
            s += a[i + j];
        case 1:
            s *= 2;
        }
    }
    out[i] = s;
}
