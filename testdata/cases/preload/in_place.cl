// With one buffer for both, each trip loads what the one before has stored.
__kernel void shift(__global const int *from, __global int *to, int n) {
    for (int k = 0; k < n; k++)
        to[k + 1] = from[k] ^ k;
}
