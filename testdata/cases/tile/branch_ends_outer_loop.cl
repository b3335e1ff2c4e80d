// LLVM threads the guard at the end of the outer loop to the one behind it.
__kernel void k(__global const uint *restrict in, __global uint *restrict out, int n) {
    const int row = get_global_id(0);
    uint hash = 0, weight = 1;
    if (row >= n)
        return;
    for (int round = 0; round < 2; round++) {
        for (int j = 0; j < n; j++)
            hash = hash * 3 + in[row * n + j];
        if ((n & 3) == 0)
            weight++;
        else if ((n & 3) == 2)
            hash += hash / (weight | 1);
    }
    out[row] += hash + weight;
}
