// Indices that cannot be computed again where they are needed. `n` is 3.
enum { part = 3 };

__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    const int third = i / part, fifth = i / 5, loaded = in[i], derived = loaded / 3;
    for (int j = 0; j < n; j++) {
        const int part = j + 1;
        out[i] += third * part;
    }
    for (int j = 0; j < n; j++) {
        out[i + 32] += fifth;
        const int fifth = in[i] + j;
        out[i + 32] += fifth;
    }
    for (int j = 0; j < n; j++)
        out[i + 64] += derived;
}
