// Each loop has its own reason to stay with one work-item.
__kernel void k(__global int *in, __global int *restrict out, int n) {
    int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, last = 0, j;
    for (int i = 0; i < n; i++) {
        a += in[i];
        b ^= a;
    }
    for (int i = 0; i < n; i++) {
        c += in[i] - last;
        last = in[i];
    }
    for (j = 0; j < n; j += 2)
        d += in[j];
    for (int i = 0; i < n; i++) {
        e += in[i];
        if (in[i] > 90)
            break;
    }
    for (int i = 0; i < n; i++)
        f += in[i] * 0.5f;
    for (uint i = 0; i < n; i += 3)
        f += in[i];
    for (int i = 0; i < n; i++) {
        g += in[i];
        out[i + 1] = i;
    }
    in[3] = 5;
    for (int i = 0; i < n; i++)
        g += in[i];
    out[0] = a + b + c + d + e + f + g + j;
}
