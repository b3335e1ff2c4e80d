// Branches and loops that a mask would get wrong, and one that it gets right. `n` is 30.
__kernel void k(__global const int *in, __global int *out, __global int *flag, int far, int n)
{
    const int i = get_global_id(0);
    int v = in[i], at = v * 100000000, w = 1, z = 2, d = 3;
    if (v > flag[0])
        flag[0] = 1;
    if (v > 0)
        w = v < 0 ? in[far] : 5;
    if (v > 0) {
        size_t old = w++;
        z += (int)old;
    }
    for (int j = 0; j < v; j++, w += d) {
        int d = j;
        z += d;
    }
    if (v > 0) {
        if (i < n)
            for (int j = 0; j < 3; j++)
                w += j;
    }
    int cell = i;
    if (in[cell] == 0) {
        int cell = at;
        z += in[cell];
    }
    if (w++ > 1)
        z += 7;
    if (v < 0)
        for (int j = 0;; j++) {
            if (j > n) {
                z += w;
                break;
            }
            w += j;
        }
    out[i] = w * 1000 + z;
}
