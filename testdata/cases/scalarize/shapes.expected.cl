// Rows, vectors, shared declarations and initializers with effects keep their values and order.
__kernel void k(__global const int *a, __global int4 *out) {
    int i = get_global_id(0);
    int n = i;
    int grid0_0 = n;
    int grid1_0 = a[i];
    int spare1 = n++;
    int m = n + grid1_0;
    uchar bytes1_0 = 0;
    int2 pairs1;
    int outer0 = ({ int inner0 = m; inner0 + 1; });
    int beside0 = outer0;
    pairs1 = (int2)(m, 1);
    bytes1_0 += a[i] * 7;
    out[i] = (int4)(pairs1, (int)bytes1_0, n + grid0_0 + beside0);
}
