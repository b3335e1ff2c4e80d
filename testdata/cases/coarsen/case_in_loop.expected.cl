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

// Made by clopt from k (checksum bda8452f). Launch k_opt with the global size divided by (2, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *in, __global int *out, int n) {
    const int stride_x = get_global_size(0);
    const int id = get_global_id(0);
    int sum[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        int j;
        sum[item_x] = 0;
        for (j = 0; j < 3; j++)
            sum[item_x] += in[id + item_x * stride_x + j];
        switch (n & 1) {
        case 0:
            for (j = 0; j < 6; j++) {
                sum[item_x] += in[id + item_x * stride_x];
            case 1:
                sum[item_x] += j;
            }
        }
    }
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        out[id + item_x * stride_x] = sum[item_x];
}
