// Loops that look constant, but whose copies would not mean the same.
__kernel void k(__global int *out) {
    int s = 0;
    for (float t = 0.0f; t < 1.0f; t += 0.5f)
        s++;
    for (int j = 0; j < 2; j++) {
        static __global int calls;
        s += calls++;
    }
#pragma clang loop unroll(disable)
    for (int j = 0; j < 2; j++)
        s++;
    for (int j = 0; j < 2; j++, s += ({ int twice = 2 * j; twice; }))
        s++;
    out[0] = s;
}
