// Each index wraps between neighbours, and a test keeps the items on one side from using it.
__kernel void k(__global const int *in, __global int *out, int seed, uint n) {
    uint i = get_global_id(0);
    int sum = 0;
    int s = get_global_id(0) + seed;
    if (s < (int)n && s >= 0)
        sum += in[s];
    if (s < 0)
        sum += 1000;
    uint before = i - 2;
    __global const int *p = in + before;
    if (i >= 2)
        sum += *p;
    size_t wide = before;
    if (wide < n)
        sum += 3 * in[wide];
    int shifted = (int)i << 30;
    if (shifted >= 0 && shifted < (int)n)
        sum += 5 * in[shifted];
    out[i] = sum;
}
