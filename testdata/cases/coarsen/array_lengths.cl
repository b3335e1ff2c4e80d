// Arrays whose lengths or types come from a typedef or from another variable. `n` is 3.
typedef int Triple[3];

__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    int value = in[i];
    Triple rows[2];
    int bytes[sizeof(value)];
    __typeof__(value) pair[2] = {value, i};
    for (int j = 0; j < n; j++) {
        rows[0][j] = value + j;
        rows[1][j] = i - j;
        bytes[j] = i;
    }
    for (int j = 0; j < n; j++)
        out[i] += rows[0][j] * 3 + rows[1][j] + bytes[j] + pair[j & 1];
    int measured[sizeof(value)];
    measured[n] = value;
    for (int j = 0; j < n; j++)
        out[i + 32] += sizeof(measured) + measured[n];
}
