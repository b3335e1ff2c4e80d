// The label leads past the start of the second loop, where `j` still has the first one's value.
__kernel void k(__global const int *in, __global int *out, int n) {
    const int id = get_global_id(0);
    int j;
    int sum = 0;
    for (j = 0; j < 3; j++)
        sum += in[id + j];
    switch (n & 1) {
    case 0:
        for (j = 0; j < 6; j++) {
            sum += in[id];
        case 1:
            sum += j;
        }
    }
    out[id] = sum;
}
